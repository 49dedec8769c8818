#include <deque>
#include <iostream>
#include <string>
#include <vector>

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int count;
    std::cin >> count;
    std::vector<std::string> names(count);
    for (auto &name : names) std::cin >> name;
    std::deque<int> pile;
    for (int card = count - 1; card >= 0; card--) {
        pile.push_front(card);
        for (size_t letter = 1; letter < names[card].size(); letter++) {
            pile.push_front(pile.back());
            pile.pop_back();
        }
    }
    for (int card : pile) std::cout << names[card] << '\n';
}
