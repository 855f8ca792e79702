#include "model/flow.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "model/key_checks.hpp"
#include "model/materials.hpp"
#include "model/roster.hpp"
#include "model/schema.hpp"
#include "model/space.hpp"

namespace carom {
namespace {

constexpr std::size_t most_openings = 1000;
constexpr std::int64_t samples_of_an_inlet = 40;

/// What inlets and outlets have in common.
template <class Opening>
void validate_openings(const std::vector<Opening>& openings, std::string_view section,
                       const Scene& scene) {
    if (openings.size() > most_openings) {
        throw KeyError(fmt::format("{}.0", section),
                       fmt::format("a scene may have up to {} {}s; use fewer",
                                   with_commas(most_openings), section));
    }
    for (std::size_t index = 0; index < openings.size(); ++index) {
        const Opening& opening = openings[index];
        const auto path = [&](std::string_view key) {
            return fmt::format("{}.{}.{}", section, index, key);
        };
        check_corners(opening.region, scene.physics.dimensions, path("region"));
        if (opening.name &&
            &*std::ranges::find(openings, opening.name, &Opening::name) != &opening) {
            throw KeyError(path("name"), fmt::format("two {}s are named {}; rename one", section,
                                                     in_quotes(*opening.name)));
        }
        material_number(scene.materials, opening.material, path("material"));
    }
}

}  // namespace

bool has_more(const Inlet& inlet, double time) {
    return inlet.rate > 0 && !(inlet.count && inlet.inserted >= *inlet.count) &&
           !(inlet.until && inlet.next_at.value_or(time) > *inlet.until);
}

Particle sphere_from(const Inlet& inlet, double radius, const std::vector<Material>& materials,
                     int dimensions) {
    const int material = material_number(materials, inlet.material, "inlet");
    return {
        .velocity = {inlet.velocity.x, inlet.velocity.y, dimensions == 3 ? inlet.velocity.z : 0},
        .radius = radius,
        .mass = mass_from(inlet, radius, density_of(materials, material), dimensions),
        .type = inlet.type,
        .material = material};
}

std::vector<Particle> inlet_samples(const Snapshot& state) {
    const Space space(state);
    std::vector<Particle> samples;
    for (const Inlet& inlet : state.inlets) {
        if (!has_more(inlet, state.time)) continue;
        const Vec3 low = clamp(inlet.region.low, space.low, space.high());
        const Vec3 high = clamp(inlet.region.high, space.low, space.high());
        const std::int64_t left = inlet.count ? *inlet.count - inlet.inserted : samples_of_an_inlet;
        for (std::int64_t i = 0; i < std::clamp<std::int64_t>(left, 2, samples_of_an_inlet); ++i) {
            Particle& sphere = samples.emplace_back(
                sphere_from(inlet, i % 2 == 0 ? inlet.radius.least : inlet.radius.greatest,
                            state.materials, space.dimensions));
            const Vec3 play = max((high - low) / 2.0 - sphere.radius, 0.0);
            sphere.position = (low + high) / 2.0 - sign(state.physics.gravity) * play;
            for (int axis = 0; axis < space.dimensions; ++axis) {
                sphere.velocity[axis] += std::copysign(std::sqrt(inlet.temperature / sphere.mass),
                                                       sphere.velocity[axis]);
            }
        }
    }
    return samples;
}

void validate_flow(const Scene& scene) {
    validate_openings(scene.inlets, "inlet", scene);
    validate_openings(scene.outlets, "outlet", scene);
    for (std::size_t index = 0; index < scene.inlets.size(); ++index) {
        const Inlet& inlet = scene.inlets[index];
        check_order(inlet.radius, fmt::format("inlet.{}.radius", index));
        if (inlet.from && inlet.until && *inlet.until < *inlet.from) {
            const std::string path = fmt::format("inlet.{}.until", index);
            throw KeyError(path, fmt::format("{} is before the inlet opens, at {:g}; make it later",
                                             path, *inlet.from));
        }
    }
}

}  // namespace carom
