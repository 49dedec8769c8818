#include <algorithm>
#include <iostream>
#include <string>
#include <vector>

struct Shirt {
    std::string name, colour;
    char size;
};

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int count;
    for (bool first = true; std::cin >> count && count > 0; first = false) {
        std::vector<Shirt> shirts(count);
        for (auto &shirt : shirts) {
            std::getline(std::cin >> std::ws, shirt.name);
            std::cin >> shirt.colour >> shirt.size;
        }
        std::sort(shirts.begin(), shirts.end(), [](const Shirt &a, const Shirt &b) {
            if (a.colour != b.colour) return a.colour < b.colour;
            if (a.size != b.size) return a.size > b.size;
            return a.name < b.name;
        });
        if (!first) std::cout << '\n';
        for (const auto &shirt : shirts) std::cout << shirt.colour << ' ' << shirt.size << ' ' << shirt.name << '\n';
    }
}
