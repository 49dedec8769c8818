// Keeps only the first word of a name.
// verdict: wrong_answer
// smallest: 17 bytes
// cause: missing
#include <iostream>
#include <string>
#include <tuple>
#include <vector>

int main() {
    const std::string sizes = "PMG";
    int count;
    for (bool first = true; std::cin >> count && count > 0; first = false) {
        std::vector<std::tuple<std::string, int, std::string>> shirts(count);
        for (auto &[colour, size, name] : shirts) {
            char letter;
            std::getline(std::cin >> std::ws, name) >> colour >> letter;
            name = name.substr(0, name.find(' '));
            size = sizes.find(letter);
        }
        for (int gap : {23, 10, 4, 1})
            for (int i = gap; i < count; i++)
                for (int j = i; j >= gap && shirts[j] < shirts[j - gap]; j -= gap) std::swap(shirts[j], shirts[j - gap]);
        if (!first) std::cout << '\n';
        for (auto &[colour, size, name] : shirts) std::cout << colour << ' ' << sizes[size] << ' ' << name << '\n';
    }
}
