#include "io/lammps_flow.hpp"

#include "geometry/solids.hpp"
#include "model/fixtures.hpp"
#include "model/flow.hpp"
#include "model/materials.hpp"
#include "model/motion.hpp"

namespace carom {
namespace {

/// LAMMPS deposits copies of templates, so a range of radii becomes this many.
constexpr int sizes_in_range = 7;
/// A fix deposits once in a whole number of steps. With this many, its rate is right to 1%.
constexpr double fewest_steps_between = 50;
constexpr double most_fixes_an_inlet = 200;

std::string block_of(const Region& region) {
    return fmt::format("block {} {} {} {} {} {}", region.low.x, region.high.x, region.low.y,
                       region.high.y, region.low.z, region.high.z);
}

/// Where the centres of an inlet's spheres may lie. Empty if that is nowhere.
std::optional<Region> room_in(const Inlet& inlet, const Snapshot& start) {
    const Space space(start);
    const Vec3 swing = magnitudes(Motion::of(start.box).shake) * Vec3(not_(space.periodic));
    Region room{max(inlet.region.low, space.low + swing),
                min(inlet.region.high, space.high() - swing)};
    for (int axis = 0; axis < space.dimensions; ++axis) {
        const double width = room.high[axis] - room.low[axis];
        if (space.periodic[axis] && width >= space.size[axis]) continue;
        if (width < 2 * inlet.radius.greatest * (1 - 1e-12)) return std::nullopt;
        room.low[axis] += inlet.radius.greatest;
        room.high[axis] = std::max(room.low[axis], room.high[axis] - inlet.radius.greatest);
    }
    if (space.dimensions == 2) room.low.z = room.high.z = 0;
    return room;
}

/// Whether a sphere with its centre in the room could overlap the shape. It halves the room until
/// the answer is sure to a tenth of the radius.
bool may_overlap(const PosedShape& posed, const Region& room, double radius, bool is_flat) {
    const Vec3 middle = (room.low + room.high) / 2.0;
    const Vec3 half = room.high - middle;
    Vec3 offset = middle - posed.center;
    if (is_flat) offset.z = 0;
    const double distance = geometry::clearance(posed.shape, offset * posed.rotation).distance;
    if (distance < radius * 0.99) return true;
    if (distance >= radius + length(half) || length(half) < radius / 10) return false;
    const int axis = half.x == largest_part(half) ? 0 : half.y == largest_part(half) ? 1 : 2;
    Region lower = room;
    Region upper = room;
    lower.high[axis] = upper.low[axis] = middle[axis];
    return may_overlap(posed, lower, radius, is_flat) || may_overlap(posed, upper, radius, is_flat);
}

/// LAMMPS looks only for other spheres, and would put one inside an obstacle.
void refuse_if_obstructed(const Snapshot& start, std::size_t index, const Region& room,
                          double duration) {
    constexpr int looks = 97;
    const Space space(start);
    const Inlet& inlet = start.inlets[index];
    const double first = std::max(start.time, inlet.from.value_or(start.time));
    const double last = std::min(start.time + duration, inlet.until.value_or(HUGE_VAL));
    for (std::size_t number = 0; number < start.obstacles.size(); ++number) {
        const Obstacle& obstacle = start.obstacles[number];
        for (int look = 0; look < (Motion::of(obstacle).is_none() ? 1 : looks); ++look) {
            const double time = first + std::max(last - first, 0.0) * look / (looks - 1);
            if (is_gone(obstacle, time)) break;
            const PosedShape posed =
                posed_shape(posed_at(obstacle, start.time, time), number, space);
            if (!may_overlap(posed, room, inlet.radius.greatest, space.dimensions == 2)) continue;
            const std::string path = fmt::format("inlet.{}.region", index);
            throw cannot_export(path, fmt::format("an inlet that obstacle.{} reaches into", number),
                                fmt::format("keep {} clear of it", path));
        }
    }
}

/// Returns the keywords with which a fix deposits them.
std::string write_templates(std::span<const Particle> spheres, const std::string& name,
                            std::size_t type, LammpsScript& script) {
    std::string files;
    std::string shares;
    for (std::size_t i = 0; i < spheres.size(); ++i) {
        const std::string file = fmt::format("{}_{}.mol", name, i + 1);
        script.job.files[file] = fmt::format(
            "Written by carom export\n\n1 atoms\n\nCoords\n\n1 0 0 0\n\nTypes\n\n1 {}\n\n"
            "Diameters\n\n1 {}\n\nMasses\n\n1 {}\n",
            type, 2 * spheres[i].radius, spheres[i].mass);
        files += " " + file;
        shares += fmt::format(" {}", 1 / static_cast<double>(spheres.size()));
    }
    script.line("molecule {}{}", name, files);
    return fmt::format("mol {}{}", name, spheres.size() > 1 ? " molfrac" + shares : "");
}

/// An even spread with the variance of the inlet's temperature.
std::string velocity_keywords(const Inlet& inlet, double mass, int dimensions) {
    const double spread = std::sqrt(3 * inlet.temperature / mass);
    std::string keywords;
    for (int axis = 0; axis < dimensions; ++axis) {
        keywords += fmt::format(" v{} {} {}", "xyz"[axis], inlet.velocity[axis] - spread,
                                inlet.velocity[axis] + spread);
    }
    return keywords;
}

}  // namespace

std::vector<Particle> spheres_of(const Inlet& inlet, const Snapshot& start) {
    std::vector<Particle> spheres;
    if (!has_more(inlet, start.time) || !room_in(inlet, start)) return spheres;
    const int sizes = inlet.radius.least == inlet.radius.greatest ? 1 : sizes_in_range;
    for (int size = 0; size < sizes; ++size) {
        const double radius = inlet.radius.least +
                              (inlet.radius.greatest - inlet.radius.least) * (size + 0.5) / sizes;
        spheres.push_back(sphere_from(inlet, radius, start.materials, start.physics.dimensions));
    }
    return spheres;
}

void write_inlets(const Snapshot& start, std::size_t first_type, double largest_radius,
                  double timestep, LammpsScript& script) {
    std::size_t type = first_type;
    for (std::size_t index = 0; index < start.inlets.size(); ++index) {
        const Inlet& inlet = start.inlets[index];
        const std::vector<Particle> spheres = spheres_of(inlet, start);
        if (spheres.empty()) continue;
        const Region room = *room_in(inlet, start);
        refuse_if_obstructed(start, index, room, script.duration);
        const double fixes = std::ceil(fewest_steps_between * inlet.rate * timestep);
        if (fixes > most_fixes_an_inlet) {
            const std::string path = fmt::format("inlet.{}.rate", index);
            throw cannot_export(path, "an inlet that adds several spheres in each of its steps",
                                "lower " + path);
        }
        const std::string name = fmt::format("inlet{}", index);
        script.line("\nregion {} {}", name, block_of(room));
        const std::string keywords =
            write_templates(spheres, name, type, script) +
            velocity_keywords(inlet, spheres[spheres.size() / 2].mass, start.physics.dimensions);

        // The fixes take turns.
        const double opens = std::max(
            {start.time, inlet.from.value_or(start.time), inlet.next_at.value_or(start.time)});
        const double closes =
            std::min(start.time + script.duration, inlet.until.value_or(HUGE_VAL));
        const double steps = std::min(std::round(fixes / inlet.rate / timestep), 2e9);
        const auto left =
            static_cast<double>(inlet.count ? *inlet.count - inlet.inserted : 2'000'000'000);
        for (int fix = 0; fix < static_cast<int>(std::min(fixes, left)); ++fix) {
            const double first = opens + fix / inlet.rate;
            if (first > closes) break;
            script.later.emplace(
                first,
                fmt::format("fix {0}_{1} type{2} deposit {3:.0f} 0 {4:.0f} {5} region {0} near "
                            "{6} attempt 100 {7}",
                            name, fix, type, std::min(std::ceil((left - fix) / fixes), 2e9), steps,
                            1 + 1000 * index + static_cast<std::size_t>(fix),
                            inlet.radius.greatest + largest_radius, keywords));
            script.later.emplace(closes + 2 * timestep, fmt::format("unfix {}_{}", name, fix));
        }
        ++type;
    }
    if (type == first_type) return;
    script.job.notes.push_back(fmt::format(
        "an inlet's range of radii becomes {} sizes, and its temperature an even spread of "
        "velocities; where an outlet takes the last sphere, LAMMPS uses its id again",
        sizes_in_range));
}

void write_outlets(const Snapshot& start, std::span<const LammpsKind> kinds, double stride,
                   LammpsScript& script) {
    const Space space(start);
    for (std::size_t index = 0; index < start.outlets.size(); ++index) {
        const Outlet& outlet = start.outlets[index];
        Region region = outlet.region;
        double thinnest = HUGE_VAL;
        for (int axis = 0; axis < space.dimensions; ++axis) {
            // LAMMPS looks at where a sphere is, and must not miss one that passes through.
            const double lacking =
                std::max(0.0, stride - (region.high[axis] - region.low[axis]) / 2);
            region.low[axis] -= lacking;
            region.high[axis] += lacking;
            thinnest = std::min(thinnest, region.high[axis] - region.low[axis]);
        }
        if (space.dimensions == 2) region.low.z = -(region.high.z = 1);
        const double steps = std::clamp(std::floor(thinnest / stride / 2), 1.0, 100.0);
        script.line("\nregion outlet{} {}", index, block_of(region));
        const auto write_fix = [&](const std::string& group) {
            script.line("fix outlet{0}_{1} {1} evaporate {2} 1000000000 outlet{0} 1", index, group,
                        steps);
        };
        if (!outlet.material) write_fix("all");
        for (std::size_t kind = 0; outlet.material && kind < kinds.size(); ++kind) {
            if (kinds[kind].material == material_number(start.materials, outlet.material, "outlet"))
                write_fix(fmt::format("type{}", kind + 1));
        }
    }
}

}  // namespace carom
