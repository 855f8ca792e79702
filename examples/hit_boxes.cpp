// A fighter throws a high and a low punch at a guard, frame by frame, as a game would.

#include <carom/geometry.hpp>
#include <glm/gtc/quaternion.hpp>
#include <iostream>
#include <string>
#include <vector>

namespace geometry = carom::geometry;
using carom::Vec3;

struct Part {
    std::string name;
    geometry::Shape shape;
};

/// The guard comes first, so it wins where a blow meets both it and the body.
std::vector<Part> defender() {
    const geometry::Hull forearms(geometry::Box{{-0.05, -0.25, -0.2}, {0.05, 0.25, 0.2}});
    const carom::Quat leaning = glm::angleAxis(glm::radians(-20.0), Vec3{0, 0, 1});
    return {{"is blocked by the guard", forearms.placed(leaning, {0.7, 1.55, 0})},
            {"lands on the head", geometry::Sphere{{1.0, 1.7, 0}, 0.12}},
            {"lands on the body", geometry::Box{{0.87, 0.9, -0.2}, {1.15, 1.55, 0.2}}}};
}

std::string punch(double height, const std::vector<Part>& parts) {
    for (int frame = 0; frame <= 10; ++frame) {
        const geometry::Sphere fist{{0.1 * frame, height, 0}, 0.06};
        for (const Part& part : parts) {
            if (geometry::overlap(fist, part.shape))
                return part.name + " in frame " + std::to_string(frame);
        }
    }
    return "misses";
}

int main() try {
    const std::vector<Part> parts = defender();
    std::cout << "The jab " << punch(1.7, parts) << ".\n";
    std::cout << "The low blow " << punch(1.1, parts) << ".\n";
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
