// A student's generator for baralho: a few cards with short names, from a seed.
#include <iostream>
#include <random>
#include <string>

int main(int, char **arguments) {
    std::mt19937 random(std::stoi(arguments[1]));
    int count = 2 + random() % 25;
    std::cout << count << '\n';
    for (int card = 0; card < count; card++) std::cout << std::string(1 + random() % 10, 'a' + card) << '\n';
}
