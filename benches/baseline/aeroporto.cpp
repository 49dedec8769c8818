#include <iostream>
#include <queue>
#include <string>

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    std::queue<std::string> queues[4];
    const std::string directions = "NSLO";
    std::string word;
    size_t current = 0, waiting = 0;
    while (std::cin >> word && word[0] != '0') {
        if (word.size() == 1) {
            current = directions.find(word[0]);
        } else {
            queues[current].push(word);
            waiting++;
        }
    }
    while (waiting > 0) {
        for (auto &queue : queues) {
            if (queue.empty()) continue;
            std::cout << queue.front();
            queue.pop();
            if (--waiting > 0) std::cout << ' ';
        }
    }
    std::cout << '\n';
}
