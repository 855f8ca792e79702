#include "viewer/state/typed_quaternion.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>
#include <string>
#include <vector>

#include "io/numbers.hpp"

namespace carom {
namespace {

std::vector<std::string> quaternion_parts(std::string_view typed, std::string_view separators) {
    std::vector<std::string> parts;
    std::size_t end = 0;
    for (std::size_t start = 0;
         (start = typed.find_first_not_of(separators, end)) != std::string_view::npos;) {
        end = typed.find_first_of(separators, start);
        std::string part(typed.substr(start, end - start));
        if (part.ends_with(',')) part.pop_back();
        if (!part.empty()) parts.push_back(part);
    }
    return parts;
}

}  // namespace

std::optional<Quat> parse_typed_quaternion(std::string_view typed) {
    std::vector<std::string> parts = quaternion_parts(typed, " \t;()[]{}");
    // Only now must a comma within a word part two numbers.
    if (parts.size() < 4) parts = quaternion_parts(typed, " \t;()[]{},");
    if (parts.size() != 4) return std::nullopt;
    glm::dvec4 numbers{0};
    double largest = 0;
    for (int i = 0; i < 4; ++i) {
        std::string& part = parts[static_cast<std::size_t>(i)];
        constexpr std::string_view minus = "−";
        if (part.starts_with(minus)) part.replace(0, minus.size(), 1, '-');
        std::ranges::replace(part, ',', '.');
        const std::optional<double> number = parse_number(part);
        if (!number || !std::isfinite(*number)) return std::nullopt;
        numbers[i] = *number;
        largest = std::max(largest, std::abs(*number));
    }
    if (largest == 0) return std::nullopt;
    numbers /= largest;
    return normalize(Quat{numbers[0], numbers[1], numbers[2], numbers[3]});
}

}  // namespace carom
