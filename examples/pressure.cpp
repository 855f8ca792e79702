#include <carom/error.hpp>
#include <carom/io.hpp>
#include <carom/simulation.hpp>
#include <iostream>

int main() {
    try {
        carom::Simulation simulation{carom::load_scene("gas")};
        simulation.advance(10.0);
        std::cout << simulation.measure().pressure.value_or(0) << '\n';
    } catch (const carom::Error& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
