#include "io/cautions.hpp"

#include <fmt/format.h>

#include "geometry/proximity.hpp"

namespace carom {
namespace {

/// Our writers' columns come in an order of their own. Without a time, the frame was only
/// converted.
bool was_saved_by_carom(const ParticleFrame& frame) {
    constexpr auto layouts = std::to_array<std::string_view>(
        {"species pos velo radius mass omega id type image",
         "id type x y z vx vy vz radius mass omegax omegay omegaz ix iy iz",
         "x y z vx vy vz radius mass omegax omegay omegaz id type time frame"});
    const std::string names = fmt::format("{}", fmt::join(frame.column_names, " "));
    const auto leads = [&](std::string_view layout) { return names.starts_with(layout); };
    return frame.has_own_title || (frame.time && std::ranges::any_of(layouts, leads));
}

bool gives_laws(const LoadedScene& loaded) {
    // Under [physics], a material or a pair.
    return std::ranges::any_of(loaded.origins, [](const auto& origin) {
        const std::string& path = origin.first;
        return path.ends_with(".gravity") || path.ends_with(".restitution") ||
               path.ends_with(".restitution_falloff") || path.ends_with(".friction");
    });
}

}  // namespace

std::string packing_caution(const LoadedScene& loaded, const ParticleFrame& frame,
                            bool among_others) {
    const Scene& scene = loaded.scene;
    const Space space(scene);
    double filled = 0;
    for (const Particle& sphere : frame.spheres)
        filled += ball_volume(sphere.radius * scene.imported->radius_scale, space.dimensions);
    std::string text = fmt::format(
        "with the guessed radius its spheres are at packing {:.3g}, and results depend on that",
        scene.box.packing.value_or(filled / space.volume()));
    const double own = among_others ? least_distance(frame.spheres, space).value_or(0) / 2 : 0;
    // Frames of one steady run differ by a few percent, which is not worth a word.
    if (own > 1.05 * scene.imported->radius.value_or(own))
        text += fmt::format(
            "; another frame set the guess, and this one has room for import.radius={:.6g}", own);
    return text;
}

std::optional<std::string> laws_caution(const LoadedScene& loaded, const ParticleFrame& frame) {
    if (!loaded.is_bare_file || gives_laws(loaded) || was_saved_by_carom(frame))
        return std::nullopt;
    return "its spheres run weightless, elastic and smooth; set physics.gravity, "
           "physics.restitution or physics.friction to change that";
}

}  // namespace carom
