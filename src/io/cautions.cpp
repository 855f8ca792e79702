#include "io/cautions.hpp"

#include <fmt/format.h>

#include "base/translation.hpp"
#include "geometry/proximity.hpp"
#include "io/formats/marks.hpp"
#include "io/numbers.hpp"
#include "model/totals.hpp"

namespace carom {
namespace {

/// Rounded down to six digits, so that it still fits when it is typed as it is shown.
double as_shown(double radius) {
    const double unit = std::pow(10.0, std::floor(std::log10(radius)) - 5);
    const double rounded = parse_number(fmt::format("{:.6g}", radius)).value_or(radius);
    return rounded <= radius * (1 + 1e-12)
               ? rounded
               : parse_number(fmt::format("{:.6g}", radius - unit / 2)).value_or(radius);
}

}  // namespace

RadiusNeeded radius_needed(const LoadedScene& loaded, const ParticleFrame& frame,
                           const std::vector<bool>& guessed) {
    const Scene& scene = loaded.scene;
    const Import& import = scene.imported.value();
    const Space space(scene);
    std::vector<RadiusNeeded::Suggestion> suggestions;
    std::string values;
    const auto suggest = [&](double radius, std::string reason) {
        radius = as_shown(radius);
        Totals totals;
        for (std::size_t i = 0; i < guessed.size(); ++i)
            totals.add(
                {.radius = (guessed[i] ? radius : frame.spheres[i].radius) * import.radius_scale});
        const double packing = scene.box.packing.value_or(totals.packing(space));
        values += fmt::format("{} {:.6g} (packing {:.3g}), {}",
                              suggestions.empty() ? ". The file suggests" : ", or", radius, packing,
                              reason);
        suggestions.push_back({radius, packing, std::move(reason)});
    };
    if (const auto own = least_distance(frame.spheres, space); own >= 2 * least_magnitude) {
        suggest(*own / 2, tr("half the least distance in this frame"));
        if (import.radius < 0.999 * *own / 2)
            suggest(import.radius.value_or(0), tr("half the least distance in its leading frames"));
    }
    const auto count = static_cast<std::size_t>(std::ranges::count(guessed, true));
    return {fmt::format("{}: {}, and the results depend on it; choose one with --set "
                        "import.radius=R, or one for each type with import.radii{}",
                        import.file.string(),
                        count == guessed.size()
                            ? "the file gives no radius"
                            : "the file gives no radius for " + counted(count, "sphere"),
                        values),
            std::move(suggestions)};
}

std::string packing_caution(const LoadedScene& loaded, const ParticleFrame& frame,
                            bool among_others) {
    const Scene& scene = loaded.scene;
    const Space space(scene);
    const double packing =
        packing_of(frame.spheres, space) * std::pow(scene.imported->radius_scale, space.dimensions);
    std::string text = fmt::format(
        "with the guessed radius its spheres are at packing {:.3g}, and results depend on that",
        scene.box.packing.value_or(packing));
    const double own = among_others ? least_distance(frame.spheres, space).value_or(0) / 2 : 0;
    // Frames of one steady run differ by a few percent, which is not worth a word.
    if (own > 1.05 * scene.imported->radius.value_or(own))
        text += fmt::format(
            "; another frame set the guess, and this one has room for import.radius={:.6g}", own);
    return text;
}

bool has_laws(const LoadedScene& loaded, const ParticleFrame& frame) {
    if (frame.marks && loaded.scene.imported->laws && !frame.marks->left_out.contains("laws"))
        return true;
    // Under [physics], a material or a pair.
    return std::ranges::any_of(loaded.origins, [](const auto& origin) {
        const std::string& path = origin.first;
        return path.ends_with(".gravity") || path.ends_with(".restitution") ||
               path.ends_with(".restitution_falloff") || path.ends_with(".friction");
    });
}

}  // namespace carom
