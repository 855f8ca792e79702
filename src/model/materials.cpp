#include "model/materials.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "base/text.hpp"
#include "model/schema.hpp"

namespace carom {

int material_number(std::span<const Material> materials, const std::optional<std::string>& name,
                    const std::string& path) {
    if (!name) return 0;
    const auto found = std::ranges::find(materials, *name, &Material::name);
    if (found != materials.end()) return static_cast<int>(found - materials.begin()) + 1;
    std::vector<std::string_view> names;
    for (const Material& material : materials) names.emplace_back(material.name);
    throw KeyError(path, fmt::format("{} names the unknown material {}; {}", path, in_quotes(*name),
                                     names.empty() ? "define it in a [[material]]"
                                                   : suggestion(*name, names)));
}

std::optional<glm::ivec3> parse_color(std::string_view text) {
    if (!text.starts_with('#') || (text.size() != 4 && text.size() != 7)) return std::nullopt;
    unsigned bits = 0;
    const char* const end = text.data() + text.size();
    if (std::from_chars(text.data() + 1, end, bits, 16).ptr != end) return std::nullopt;
    if (text.size() == 4) return 17 * glm::ivec3{bits >> 8U, bits >> 4U & 15U, bits & 15U};
    return glm::ivec3{bits >> 16U, bits >> 8U & 255U, bits & 255U};
}

}  // namespace carom
