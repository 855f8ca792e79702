#include "io/lammps_regions.hpp"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>

#include "geometry/revolution.hpp"
#include "model/motion.hpp"

namespace carom {
namespace {

/// Directions that differ by less are the same.
constexpr double parallel = 1e-6;
/// Each costs LAMMPS a pass over all spheres in every step.
constexpr double most_periodic_copies = 200;

/// A region is drawn along the box's axes, and may then turn about one fixed axis.
struct Upright {
    Mat3 axes{1};  // From the obstacle's own frame to that of the box.
    Vec3 axis{0, 0, 1};
    double angle = 0;
};

/// The 24 rotations that take axes to axes, beginning with none.
std::vector<Mat3> upright_rotations() {
    std::vector<Mat3> rotations;
    for (int x = 0; x < 6; ++x) {
        for (int y = 0; y < 6; ++y) {
            const auto unit = [](int way) { return Mat3{1}[way % 3] * (way < 3 ? 1.0 : -1.0); };
            if (x % 3 != y % 3) rotations.emplace_back(unit(x), unit(y), cross(unit(x), unit(y)));
        }
    }
    return rotations;
}

/// A way to reach the shape's rotation by a turn about `axis` alone; by none, if that is 0.
/// `marks` are the directions of its own frame that tell its poses apart.
std::optional<Upright> upright_about(Vec3 axis, const Mat3& rotation, std::span<const Vec3> marks) {
    for (const Mat3& axes : upright_rotations()) {
        double angle = 0;
        for (const Vec3 mark : marks) {
            const Vec3 from = cross(axis, axes * mark);
            const Vec3 to = cross(axis, rotation * mark);
            if (length(from) > 0.5 || (marks.size() == 1 && length(from) > parallel))
                angle = std::atan2(dot(axis, cross(from, to)), dot(from, to));
        }
        const Quat turn = angle == 0 ? Quat{1, 0, 0, 0} : glm::angleAxis(angle, axis);
        const auto is_met = [&](Vec3 mark) {
            return distance(turn * (axes * mark), rotation * mark) < parallel;
        };
        if (std::ranges::all_of(marks, is_met)) return Upright{axes, axis, angle};
    }
    return std::nullopt;
}

/// The reading of a motion's clock, as a formula. LAMMPS has no minimum of two numbers.
std::string clock_formula(const Motion& motion, double start) {
    std::string clock = start == 0 ? "time" : fmt::format("(time+({}))", start);
    std::string within;
    std::string outside;
    if (motion.from > start) {
        within += fmt::format("*({}>({}))", clock, motion.from);
        outside += fmt::format("+({0})*({1}<=({0}))", motion.from, clock);
    }
    if (motion.until < HUGE_VAL) {
        within += fmt::format("*({}<({}))", clock, motion.until);
        outside += fmt::format("+({0})*({1}>=({0}))", motion.until, clock);
    }
    return clock + within + outside;
}

/// Writes the variables of a displacement since the clock read `since`, and returns the region's
/// keyword for them.
std::string write_move(const std::string& name, const Motion& motion, double since,
                       LammpsScript& script) {
    if (motion.velocity == Vec3{0} && motion.shake == Vec3{0}) return "";
    std::string keyword = " move";
    for (int axis = 0; axis < 3; ++axis) {
        std::string formula;
        if (motion.velocity[axis] != 0)
            formula = fmt::format("({})*(v_{}_clock-({}))", motion.velocity[axis], name, since);
        if (motion.shake[axis] != 0) {
            formula += fmt::format("{}({})*(sin({}*v_{}_clock)-({}))", formula.empty() ? "" : "+",
                                   motion.shake[axis], motion.angular_frequency(), name,
                                   portable::cos_sin(motion.frequency * since).y);
        }
        if (!formula.empty()) script.line("variable {}_{} equal {}", name, "xyz"[axis], formula);
        keyword += formula.empty() ? " NULL" : fmt::format(" v_{}_{}", name, "xyz"[axis]);
    }
    return keyword;
}

class RegionWriter {
public:
    RegionWriter(const Snapshot& start, std::size_t index, LammpsScript& script)
        : script_(script),
          start_(start),
          space_(start),
          path_(fmt::format("obstacle.{}", index)),
          name_(fmt::format("obstacle{}", index)),
          posed_(posed_shape(start.obstacles[index], index, space_)),
          motion_(Motion::of(start.obstacles[index])) {
        if (!motion_.acts_after(start.time)) motion_ = {};
        if (space_.dimensions == 2) posed_.center.z = 0;
        since_ = motion_.clock_at(start.time);
        span_ = motion_.clock_at(start.time + script.duration) - since_;
    }

    std::vector<std::string> write(double reach) {
        stand_upright();
        join_copies();
        const std::vector<Vec3> shifts = periodic_shifts(reach);
        run_as_belt();

        script_.line("");
        if (!motion_.is_none())
            script_.line("variable {}_clock equal {}", name_, clock_formula(motion_, start_.time));
        const std::string move = write_move(name_, motion_, since_, script_);
        const bool turns = motion_.spin != Vec3{0} || upright_.angle != 0;
        if (turns) {
            script_.line(
                "variable {}_angle equal {}{}", name_, upright_.angle,
                motion_.spin == Vec3{0}
                    ? ""
                    : fmt::format("+{}*(v_{}_clock-({}))", length(motion_.spin), name_, since_));
        }
        std::vector<std::string> names;
        for (const Vec3 shift : shifts) {
            const Vec3 center = posed_.center + shift;
            const Vec3 axis = upright_.axis;
            const std::string rotate =
                turns ? fmt::format(" rotate v_{}_angle {} {} {} {} {} {}", name_, center.x,
                                    center.y, center.z, axis.x, axis.y, axis.z)
                      : "";
            for (const std::string_view side : sides()) {
                names.push_back(names.empty() ? name_ : fmt::format("{}_{}", name_, names.size()));
                script_.line("region {} {} {}{}{}", names.back(), shape_at(center), side, move,
                             rotate);
            }
        }
        return names;
    }

private:
    void stand_upright() {
        std::vector<Vec3> marks;
        if (const auto* box = std::get_if<geometry::Box>(&posed_.shape)) {
            marks = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
            half_ = box->high;
        } else if (const geometry::Cylinder* cylinder = outline_in(posed_.shape)) {
            marks = {{0, 1, 0}};
            half_ = Vec3{std::max(cylinder->low_radius, cylinder->high_radius)};
            half_.y = cylinder->half_length;
        } else if (std::holds_alternative<geometry::Sphere>(posed_.shape) ||
                   std::holds_alternative<geometry::HollowSphere>(posed_.shape)) {
            half_ = geometry::bounds(posed_.shape, Mat3{1}).high;
        } else {
            throw cannot_export(path_ + ".rotation", "a shape that lies aslant the discs' plane",
                                fmt::format("give {} a rotation about z alone, or a cylinder its "
                                            "axis along z",
                                            path_));
        }
        const bool spins = motion_.spin != Vec3{0};
        const auto found =
            upright_about(spins ? normalize(motion_.spin) : Vec3{0}, posed_.rotation, marks);
        if (!found && spins) {
            throw cannot_export(
                path_ + ".spin",
                fmt::format("{0}.spin together with {0}.rotation, as a region turns "
                            "about one axis only",
                            path_),
                "stand it along an axis of the box, and tilt the gravity instead");
        }
        const Quat whole = quat_cast(posed_.rotation);
        upright_ = found.value_or(Upright{Mat3{1}, glm::axis(whole), glm::angle(whole)});
        half_ = magnitudes(upright_.axes * half_);
    }

    /// Whether it looks the same all along this axis of the region, up to its ends.
    [[nodiscard]] bool is_even_along(int axis) const {
        if (std::holds_alternative<geometry::Box>(posed_.shape)) return true;
        const geometry::Cylinder* cylinder = outline_in(posed_.shape);
        return cylinder && cylinder->low_radius == cylinder->high_radius &&
               upright_.axes[1][axis] != 0;
    }

    /// It then has no ends that a sphere could reach, however it moves.
    void lengthen(int axis) {
        half_[axis] += length(space_.size) + distance(posed_.center, space_.center()) +
                       (length(motion_.velocity) + length(motion_.belt)) * span_ +
                       2 * length(motion_.shake);
        is_endless_[axis] = true;
    }

    /// Copies that meet end to end become one, since LAMMPS would feel the seam.
    void join_copies() {
        const bool turns = motion_.spin != Vec3{0} || upright_.angle != 0;
        for (int axis = 0; axis < 3; ++axis) {
            if (space_.periodic[axis] && is_even_along(axis) &&
                2 * half_[axis] >= space_.size[axis] * (1 - 1e-9) &&
                (!turns || length(cross(upright_.axis, Mat3{1}[axis])) < parallel))
                lengthen(axis);
        }
    }

    /// No region slides in itself. But one whose ends are out of reach may as well travel.
    void run_as_belt() {
        if (motion_.belt == Vec3{0}) return;
        const Quat turn =
            upright_.angle == 0 ? Quat{1, 0, 0, 0} : glm::angleAxis(upright_.angle, upright_.axis);
        for (int axis = 0; axis < 3; ++axis) {
            const Vec3 way = turn * Mat3{1}[axis];
            const double farthest = std::abs(dot(space_.center() - posed_.center, way)) +
                                    dot(magnitudes(way), space_.extent()) / 2 +
                                    std::abs(dot(motion_.velocity, way)) * span_ +
                                    2 * std::abs(dot(motion_.shake, way));
            const bool spans_walls = dot(magnitudes(way), Vec3(space_.periodic)) < parallel &&
                                     half_[axis] >= farthest * (1 - 1e-9);
            if (motion_.spin != Vec3{0} || !is_even_along(axis) ||
                length(cross(way, normalize(motion_.belt))) > parallel ||
                !(is_endless_[axis] || spans_walls))
                continue;
            lengthen(axis);
            motion_.velocity += motion_.belt;
            return;
        }
        throw cannot_export(path_ + ".belt",
                            fmt::format("{}.belt, unless it runs along the obstacle through the "
                                        "whole box",
                                        path_),
                            "lengthen it from wall to wall, or remove the key");
    }

    /// Those of all copies that come within `reach` of the box during the job.
    [[nodiscard]] std::vector<Vec3> periodic_shifts(double reach) const {
        const Vec3 way = motion_.velocity * span_;
        const geometry::Box bounds = posed_.bounds();
        Vec3 half = max(bounds.high - posed_.center, posed_.center - bounds.low);
        if (motion_.spin != Vec3{0}) half = Vec3{length(half * sign(space_.extent()))};
        half += 2.0 * magnitudes(motion_.shake) + reach;
        const Vec3 repeats{space_.periodic && not_(is_endless_)};
        const Vec3 first =
            repeats * ceil((space_.low - posed_.center - half - max(way, 0.0)) / space_.size);
        const Vec3 last =
            repeats * floor((space_.high() - posed_.center + half - min(way, 0.0)) / space_.size);
        const Vec3 counts = last - first + 1.0;
        if (counts.x * counts.y * counts.z > most_periodic_copies) {
            throw cannot_export(path_,
                                fmt::format("the {:g} copies of {} across periodic sides",
                                            counts.x * counts.y * counts.z, path_),
                                "make it smaller, or give a shorter --time");
        }
        std::vector<Vec3> shifts;
        for (double z = first.z; z <= last.z; ++z) {
            for (double y = first.y; y <= last.y; ++y) {
                for (double x = first.x; x <= last.x; ++x)
                    shifts.push_back(Vec3{x, y, z} * space_.size);
            }
        }
        return shifts;
    }

    [[nodiscard]] std::vector<std::string_view> sides() const {
        if (std::holds_alternative<geometry::Tube>(posed_.shape)) return {"open 1 open 2"};
        if (is_solid(posed_.shape)) return {"side out"};
        return {"side in", "side out"};
    }

    [[nodiscard]] std::string shape_at(Vec3 center) const {
        const Vec3 low = center - half_;
        const Vec3 high = center + half_;
        if (std::holds_alternative<geometry::Box>(posed_.shape))
            return fmt::format("block {} {} {} {} {} {}", low.x, high.x, low.y, high.y, low.z,
                               high.z);
        const geometry::Cylinder* cylinder = outline_in(posed_.shape);
        if (!cylinder)
            return fmt::format("sphere {} {} {} {}", center.x, center.y, center.z, half_.x);

        const Vec3 way = upright_.axes[1];
        const int axis = way.x != 0 ? 0 : way.y != 0 ? 1 : 2;
        const Vec2 across{center[axis == 0 ? 1 : 0], center[axis == 2 ? 1 : 2]};
        Vec2 radii{cylinder->low_radius, cylinder->high_radius};
        if (way[axis] < 0) std::swap(radii.x, radii.y);
        if (radii.x == radii.y && is_solid(posed_.shape)) {
            return fmt::format("cylinder {} {} {} {} {} {}", "xyz"[axis], across.x, across.y,
                               radii.x, low[axis], high[axis]);
        }
        // LAMMPS lets a sphere that is exactly on the axis pass through a cone's end or a rim.
        const double aside = across.x + 1e-9 * (radii.x + radii.y);
        return fmt::format("{} {} {} {} {} {} {}", radii.x == radii.y ? "cylinder" : "cone",
                           "xyz"[axis], aside, across.y,
                           radii.x == radii.y ? fmt::format("{}", radii.x)
                                              : fmt::format("{} {}", radii.x, radii.y),
                           low[axis], high[axis]);
    }

    LammpsScript& script_;
    const Snapshot& start_;
    Space space_;
    std::string path_;
    std::string name_;
    PosedShape posed_;
    Motion motion_;
    double since_ = 0;  // Its clock at the job's start.
    double span_ = 0;   // For how long it moves.
    Upright upright_;
    Vec3 half_{0};  // Of the region's sides.
    glm::bvec3 is_endless_{false};
};

}  // namespace

std::vector<std::string> write_obstacle_regions(const Snapshot& start, std::size_t index,
                                                double reach, LammpsScript& script) {
    return RegionWriter(start, index, script).write(reach);
}

std::string write_shaken_box(const Snapshot& start, LammpsScript& script) {
    const Motion motion = Motion::of(start.box);
    const Space space = shaken_space(start);
    script.line("\nvariable walls_clock equal {}", clock_formula(motion, start.time));
    const std::string move = write_move("walls", motion, start.time, script);
    std::string bounds;
    for (int axis = 0; axis < 3; ++axis) {
        const double beyond = space.has_walls(axis) ? 0
                                                    : length(space.size) + length(space.low) +
                                                          2 * length(motion.shake);
        bounds += fmt::format(" {} {}", space.low[axis] - beyond, space.high()[axis] + beyond);
    }
    script.line("region walls block{} side in{}", bounds, move);
    return "walls";
}

double top_boundary_speed(const Snapshot& start) {
    double fastest = Motion::of(start.box).top_speed(0);
    for (std::size_t index = 0; index < start.obstacles.size(); ++index) {
        const Motion motion = Motion::of(start.obstacles[index]);
        if (!motion.acts_after(start.time)) continue;
        const PosedShape posed = posed_shape(start.obstacles[index], index, Space(start));
        fastest = std::max(fastest, motion.top_speed(revolution_of(posed, motion.spin).radius));
    }
    return fastest;
}

}  // namespace carom
