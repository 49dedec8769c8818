// The same in a contestant's style, with the wrong tie-break.
#include <bits/stdc++.h>
using namespace std;

struct Player {
    string name;
    int score;
};

int main() {
    ios::sync_with_stdio(false);
    int n;
    cin >> n;
    vector<Player> v(n);
    for (auto &p : v) cin >> p.name >> p.score;
    stable_sort(v.begin(), v.end(), [](const Player &x, const Player &y) {
        if (x.score == y.score) return x.name > y.name;
        return x.score > y.score;
    });
    for (auto &p : v) cout << p.name << " " << p.score << "\n";
}
