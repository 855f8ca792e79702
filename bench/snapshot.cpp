// Places a gas of COUNT spheres. Then, for each line that it reads, it takes a snapshot and prints
// the seconds that the call took.

#include <chrono>
#include <iostream>
#include <string>

#include "carom/io.hpp"
#include "carom/simulation.hpp"

int main(int count, char** words) try {
    if (count != 2) {
        std::cerr << "Usage: snapshot_bench COUNT\n";
        return 2;
    }
    carom::Scene scene = carom::load_scene("million");
    scene.fills.front().count = std::stoll(words[1]);
    carom::Simulation simulation(scene, 1);
    simulation.advance(0.1);
    for (std::string line; std::getline(std::cin, line);) {
        const auto start = std::chrono::steady_clock::now();
        const carom::Snapshot snapshot = simulation.snapshot();
        const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;
        std::cout << snapshot.spheres.size() << ' ' << spent.count() << '\n' << std::flush;
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
