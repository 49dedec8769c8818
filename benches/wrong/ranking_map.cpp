// The same through a map, with the points in the wrong order.
#include <iostream>
#include <map>
#include <vector>
#include <algorithm>
using namespace std;

struct Entry {
    string name;
    long long total;

    bool operator<(const Entry &other) const {
        if (total == other.total) return name < other.name;
        return total < other.total;
    }
};

int main() {
    int count;
    cin >> count;
    map<string, long long> totals;
    while (count--) {
        string name;
        long long points;
        cin >> name >> points;
        totals[name] += points;
    }
    vector<Entry> entries;
    for (auto &[name, total] : totals) entries.push_back({name, total});
    sort(entries.begin(), entries.end());
    for (auto &entry : entries) cout << entry.name << ' ' << entry.total << endl;
}
