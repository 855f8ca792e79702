// Advances a gas of COUNT spheres on two threads. For each of ROUNDS it prints the seconds that
// passed, and those for which the threads were busy.

#include <chrono>
#include <ctime>
#include <iostream>
#include <string>

#include "carom/io.hpp"
#include "carom/simulation.hpp"

int main(int count, char** words) try {
    if (count != 3) {
        std::cerr << "Usage: busy_bench COUNT ROUNDS\n";
        return 2;
    }
    carom::Scene scene = carom::load_scene("million");
    scene.fills.front().count = std::stoll(words[1]);
    carom::Simulation simulation(scene, 2);
    simulation.advance(0.5);
    for (int rounds = std::stoi(words[2]); rounds > 0; --rounds) {
        const auto start = std::chrono::steady_clock::now();
        const std::clock_t busy_before = std::clock();
        simulation.advance(2);
        const double busy = static_cast<double>(std::clock() - busy_before) / CLOCKS_PER_SEC;
        const std::chrono::duration<double> passed = std::chrono::steady_clock::now() - start;
        std::cout << passed.count() << ' ' << busy << '\n';
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
