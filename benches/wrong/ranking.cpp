// Orders teams by points, then by name. The tie-break is the wrong way round.
#include <algorithm>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

struct Team {
    string name;
    int points;
};

bool comes_first(const Team &a, const Team &b) {
    if (a.points != b.points) return a.points > b.points;
    return a.name > b.name;
}

int main() {
    int n;
    cin >> n;
    vector<Team> teams(n);
    for (int i = 0; i < n; i++) cin >> teams[i].name >> teams[i].points;
    sort(teams.begin(), teams.end(), comes_first);
    for (const Team &team : teams) cout << team.name << " " << team.points << "\n";
    return 0;
}
