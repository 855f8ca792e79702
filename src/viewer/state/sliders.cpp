#include "viewer/state/sliders.hpp"

#include <algorithm>

#include "base/translation.hpp"
#include "model/codec.hpp"
#include "model/materials.hpp"
#include "model/totals.hpp"
#include "viewer/state/fill_limits.hpp"
#include "viewer/state/walls.hpp"

namespace carom {
namespace {

SliderScale around(double typical, double factor) {
    return {rounded_to(2, typical / factor), rounded_to(2, typical * factor)};
}

SliderScale either_way(double reach) {
    return {-rounded_to(2, reach), rounded_to(2, reach), true};
}

/// A limit as a pleasant number that is not beyond it, unless `present` is.
double end_before(double limit, double present) {
    const double step = std::pow(10.0, std::floor(std::log10(limit)) - 1);
    return std::max(present, rounded_to(2, std::floor(limit / step + 1e-9) * step));
}

/// Of some of a frame's spheres, with any drift that they have.
double temperature_in(const Frame& frame, std::span<const Particle> spheres) {
    const Space space(frame.snapshot);
    // Going through a large scene for each picture would slow the window.
    const bool is_measured =
        spheres.size() == frame.snapshot.spheres.size() && !any(space.periodic);
    if (is_measured && frame.measurements.temperature) return *frame.measurements.temperature;
    return temperature_of(translational_energy(spheres), spheres.size(), space.dimensions);
}

}  // namespace

bool is_vector(const KeyRef& key) {
    return key.key().traits.spelled_out || key.key().shape == Codec<Vec3>::shape();
}

Vec3 vector_at(const KeyRef& key, const Scene& scene) {
    return Codec<Vec3>::decode(key.get(scene)).value_or(Vec3{0});
}

ContactLaw law_at(const KeyRef& key, const Scene& scene) {
    Snapshot rules{.physics = scene.physics, .materials = scene.materials};
    if (key.section().name != "pair") {
        const int own = key.section().is_list ? static_cast<int>(key.entry()) + 1 : 0;
        return ContactLaws(rules).between(own, own);
    }
    rules.pairs = scene.pairs;
    const auto& [a, b] = scene.pairs[key.entry()].materials;
    return ContactLaws(rules).between(material_number(scene.materials, a, "pair"),
                                      material_number(scene.materials, b, "pair"));
}

Sliders::Sliders(Session& session) : session_(session), opened_(session.frame()->scene) {
    const Frame& frame = *session.frame();
    const Snapshot& now = frame.snapshot;
    typical_.size = now.box.size;
    typical_.volume = frame.measurements.volume;
    if (!now.spheres.empty()) {
        typical_.radius = now.spheres.back().radius;
        typical_.mass = now.spheres.back().mass;
    }
    // Where nothing moves yet, heat should lift a sphere by its diameter, or move it that far in
    // unit time.
    const double pull = length(now.physics.gravity);
    const double diameter = 2 * typical_.radius;
    typical_.temperature = now.box.temperature.value_or(frame.measurements.temperature.value_or(0));
    if (typical_.temperature == 0)
        typical_.temperature = typical_.mass * diameter * (pull > 0 ? pull : diameter);
    typical_.pressure = now.box.pressure.value_or(present_pressure(frame));
    if (!(typical_.pressure > 0)) typical_.pressure = typical_.temperature / std::pow(diameter, 3);
}

std::vector<double> Sliders::at_opening(const KeyRef& key) const {
    const bool was_there =
        key.entry() < key.section().entries(*opened_) && !key.section().holds_view;
    return (was_there ? key.get(*opened_) : key.default_value()).numbers();
}

/// Three times the scene's own, or else enough to bring its gas down like rain.
double Sliders::strongest_gravity() const {
    const double own = length(opened_->physics.gravity);
    const double rain = 5 * typical_.temperature / typical_.mass / typical_.radius;
    return own > 0 ? rounded_to(1, 3 * own) : rounded_to(2, rain);
}

std::optional<Slider> Sliders::of_law(const KeyRef& key) const {
    const std::string_view name = key.key().name;
    const bool is_of_friction = name == "friction" || name == "rolling_friction";
    if (!is_of_friction && name.find("restitution") == std::string_view::npos) return std::nullopt;
    const ContactLaw law = law_at(key, session_.scene());
    const std::vector<double> opened = at_opening(key);
    const double top = std::max(1.0, opened.empty() ? 0 : opened.front());
    Slider slider{law.restitution, {0, top, true}};
    if (name == "friction") slider.value = law.friction;
    if (name == "rolling_friction") slider = {law.rolling_friction, {0, top / 2}};
    if (name == "restitution_falloff") {
        slider = {law.restitution_falloff, {0, 2 * top}};
        if (law.restitution == 0) slider.idle_because = tr("It needs a restitution above 0.");
    }
    if (name == "tangential_restitution") {
        slider.value = law.tangential_restitution;
        if (law.friction == 0) slider.idle_because = tr("It needs friction to act.");
    }
    if (law.stick && session_.frame()->snapshot.spheres.size() > 1)
        slider.idle_because = tr("Spheres that stick use it only at walls and obstacles.");
    return slider;
}

/// As far as a piston can go before the spheres jam, and somewhat wider than at the start.
SliderScale Sliders::side_scale(int axis) const {
    const Frame& frame = *session_.frame();
    const double side = frame.snapshot.box.size[axis];
    const double jammed = std::max(4.5 * typical_.radius, side * frame.measurements.packing / 0.45);
    const double start = typical_.size[axis];
    return {std::min(std::max(start / 5, jammed), start), 1.5 * start, true};
}

std::optional<Slider> Sliders::of_box(const Control& control) const {
    const Scene& scene = session_.scene();
    const Frame& frame = *session_.frame();
    const Space space(frame.snapshot);
    const std::string_view name = control.key.key().name;
    std::optional<Slider> slider;
    if (name == "temperature") {
        return Slider{scene.box.temperature.value_or(frame.measurements.temperature.value_or(0)),
                      around(typical_.temperature, 5)};
    }
    if (name == "packing") {
        const double present = scene.box.packing.value_or(frame.measurements.packing);
        if (present == 0) return Slider{0, {0, 1}, false, {}, tr("There are no spheres to pack.")};
        const double opened = opened_->box.packing.value_or(expected_packing(*opened_));
        double densest = scene.imported ? present : densest_packing_that_fits(scene);
        // Gaps between obstacles could close, so such a box gets no smaller than it was.
        if (!scene.obstacles.empty())
            densest =
                std::min(densest, frame.measurements.packing * space.volume() / typical_.volume);
        const double thinnest = rounded_to(1, opened > 0 ? opened / 20 : 1e-3);
        return Slider{present, {std::min(thinnest, present), end_before(densest, present)}};
    }
    if (name == "wall_speed") {
        slider = {scene.box.wall_speed, around(opened_->box.wall_speed, 10)};
    } else if (name == "pressure") {
        slider = {scene.box.pressure.value_or(present_pressure(frame)),
                  {rounded_to(2, typical_.pressure / 1.5), rounded_to(2, typical_.pressure * 5)}};
    } else if (name == "target_size" || (name == "size" && control.axis)) {
        const int axis = control.axis.value_or(0);
        const double per_side = control.axis ? 1 : space.volume() / space.size.x;
        const SliderScale sides = side_scale(axis);
        slider = {
            space.size[axis] * per_side,
            {rounded_to(2, sides.least * per_side), rounded_to(2, sides.greatest * per_side), true},
            false,
            goal_of_walls(session_)[axis] * per_side};
    }
    const bool has_wall =
        name == "wall_speed" ? space.wall_area() > 0 : space.has_walls(control.axis.value_or(0));
    if (slider && !has_wall && name != "size")
        slider->idle_because = tr("A periodic side has no wall to move.");
    return slider;
}

/// A fill or the import. Its temperature and mass are what its spheres have now.
std::optional<Slider> Sliders::of_group(const KeyRef& key) const {
    const Scene& scene = session_.scene();
    const Frame& frame = *session_.frame();
    const std::string_view name = key.key().name;
    const std::size_t group = key.section().is_list ? key.entry() + 1 : 0;
    std::span<const Particle> spheres;
    if (group < frame.groups.size()) spheres = frame.groups[group].in(frame.snapshot.spheres);
    const auto count = static_cast<double>(spheres.size());
    const std::vector<double> opened = at_opening(key);
    if (name == "temperature") {
        return Slider{temperature_in(frame, spheres), around(typical_.temperature, 100)};
    }
    if (name == "mass") {
        return Slider{spheres.empty() ? typical_.mass : total_mass(spheres) / count,
                      around(opened.empty() ? typical_.mass : opened.front(), 100)};
    }
    if (name == "radius_scale") {
        const double present = scene.imported->radius_scale;
        const double packing = frame.measurements.packing * std::pow(present, -3);
        const double roomy = 0.2 * Space(frame.snapshot).narrowest_side() / typical_.radius;
        const double largest = std::min({3.0, std::cbrt(0.4 / packing), roomy});
        return Slider{present, {opened.front() / 10, end_before(largest, opened.front())}};
    }
    if (group == 0 || (name != "count" && name != "radius")) return std::nullopt;
    const Fill& fill = scene.fills[key.entry()];
    if (name == "radius") {
        const double present = fill.radius.greatest;
        // Larger spheres might find no room in the gaps between obstacles.
        const double growth = scene.obstacles.empty() ? 3 : 1;
        const double largest =
            std::min(growth * opened.back(), largest_radius_that_fits(scene, key.entry()));
        return Slider{present, {opened.back() / 10, end_before(largest, present)}};
    }
    const auto present = static_cast<double>(fill.count);
    const double most = session_.editor.keep_packing
                            ? 1e6
                            : std::min({1e6, 30 * std::max(opened.front(), 100.0),
                                        most_that_fit(scene, key.entry())});
    return Slider{present, {1, end_before(most, present)}, true};
}

std::optional<Slider> Sliders::of_part(const Control& control) const {
    const Scene& scene = session_.scene();
    const int axis = *control.axis;
    const std::string_view name = control.key.key().name;
    const std::vector<double> numbers = at_opening(control.key);
    const Vec3 opened = numbers.size() == 3 ? Vec3{numbers[0], numbers[1], numbers[2]} : Vec3{0};
    const auto twice_or = [&](double typical) {
        return opened == Vec3{0} ? typical : 2 * largest_part(opened);
    };
    Slider slider{vector_at(control.key, scene)[axis], either_way(twice_or(1))};
    if (name == "gravity") slider.scale = either_way(strongest_gravity());
    if (name == "spin") slider.scale = either_way(twice_or(typical_.speed() / typical_.radius));
    if (name == "shake") slider.scale = {0, rounded_to(2, twice_or(typical_.radius)), true};
    if (name == "size") slider.scale = around(opened[axis] > 0 ? opened[axis] : typical_.radius, 4);
    if (name == "velocity" || name == "belt") {
        // Balls that are to be compared get the same scale.
        double fastest = largest_part(opened);
        for (const Sphere& sphere : opened_->spheres)
            fastest = std::max(fastest, largest_part(sphere.velocity));
        slider.scale = either_way(2 * (fastest > 0 ? fastest : typical_.speed()));
    }
    if (name == "position" || name == "center") {
        const Space space(scene);
        const double inset = name == "center" ? 0 : scene.spheres[control.key.entry()].radius;
        slider.scale = {space.low[axis] + inset, space.high()[axis] - inset, true};
    }
    if (scene.physics.dimensions == 2 && (axis == 2) != (name == "spin"))
        slider.idle_because = tr("Discs stay in their plane.");
    return slider;
}

std::optional<Slider> Sliders::of_number(const KeyRef& key) const {
    const Scene& scene = session_.scene();
    const std::string_view name = key.key().name;
    const std::vector<double> now = key.get(scene).numbers();
    if (name == "rotation" && now.size() == 4) return Slider{now.back(), {-90, 90, true}};
    const bool whole = key.key().shape == Codec<int>::shape();
    if (!whole && key.key().shape != Codec<double>::shape() && name != "radius")
        return std::nullopt;

    const std::vector<double> opened = at_opening(key);
    double typical = opened.empty() || opened.back() == 0 ? 1 : std::abs(opened.back());
    if (opened.empty() && name == "speed") typical = typical_.speed();
    const Range range = key.key().traits.range;
    Slider slider{now.empty() ? 0 : now.back(),
                  range.least > 0    ? around(typical, 10)
                  : range.least == 0 ? SliderScale{0, rounded_to(2, 4 * typical)}
                                     : either_way(4 * typical),
                  whole};
    if (range.greatest - range.least <= 1) slider.scale = {range.least, range.greatest, true};
    slider.scale.least = std::max(slider.scale.least, range.least);
    slider.scale.greatest = std::min(slider.scale.greatest, range.greatest);
    const std::vector<Particle>& spheres = session_.frame()->snapshot.spheres;
    if (key.section().name == "sphere" && name == "mass" && now.empty())
        slider.value = key.entry() < spheres.size() ? spheres[key.entry()].mass : 1;
    if (name == "radius") {
        const double largest = std::min(2 * typical, Space(scene).narrowest_side() / 2);
        slider.scale = {rounded_to(2, typical / 3), end_before(largest, typical)};
    }
    const bool is_stepped = session_.frame()->measurements.solver == "stepped";
    if (name == "substeps" && !is_stepped)
        slider.idle_because = tr("Only the stepped solver takes steps.");
    return slider;
}

std::optional<Slider> Sliders::find(const Control& control) const {
    const KeyRef& key = control.key;
    const std::string_view section = key.section().name;
    if (section == "box") {
        if (auto slider = of_box(control)) return slider;
    }
    if (control.axis) return is_vector(key) ? of_part(control) : std::nullopt;
    if (key.path() == "physics.gravity")
        return Slider{length(session_.scene().physics.gravity), {0, strongest_gravity()}};
    if (section == "fill" || section == "import") {
        if (auto slider = of_group(key)) return slider;
    }
    const std::optional<Slider> law = of_law(key);
    return law ? law : of_number(key);
}

/// Of all spheres, wherever they came from, and of the walls if they are thermal.
void Sliders::set_gas_temperature(double temperature) {
    SceneEditor& editor = session_.editor;
    // While a slider is dragged, the frame does not yet show what was last asked for.
    const bool is_pending = session_.frame()->revision < temperature_revision_;
    const double before =
        is_pending ? last_temperature_ : session_.frame()->measurements.temperature.value_or(0);
    KeyRef::at("box.temperature").check_range({temperature});
    std::vector<Command> commands;
    if (session_.scene().box.temperature || before == 0)
        commands.emplace_back(SetKey{"box.temperature", {temperature}});
    if (before > 0) commands.emplace_back(ScaleTemperature{temperature / before});
    if (!editor.apply(std::move(commands), "box.temperature") || before == 0) return;
    last_temperature_ = temperature;
    temperature_revision_ = editor.revision();
}

void Sliders::set_part(const Control& control, double value) {
    const Scene& scene = session_.scene();
    const std::string path = control.key.path();
    if (path == "box.size") return resize_box(session_, *control.axis, value);
    Vec3 vector =
        path == "box.target_size" ? goal_of_walls(session_) : vector_at(control.key, scene);
    vector[*control.axis] = value;
    if (control.key.key().name == "shake") {
        // A shake needs a frequency. At this one, an amplitude of one radius peaks at 2 g.
        const KeyRef frequency(control.key.section(), control.key.entry(), "shake_frequency");
        const double pull = length(scene.physics.gravity);
        const double swings = pull > 0 ? std::sqrt(2 * pull / typical_.radius) : typical_.speed();
        if (frequency.get(scene).empty())
            session_.editor.set(frequency.path(), {rounded_to(2, swings / (2 * std::numbers::pi))});
    }
    session_.editor.set(path, Codec<Vec3>::encode(vector));
}

void Sliders::set(const Control& control, double value) try {
    if (control.axis) return set_part(control, value);
    const Scene& scene = session_.scene();
    const std::string path = control.key.path();
    const std::string_view name = control.key.key().name;
    if (path == "box.temperature") return set_gas_temperature(value);
    if (path == "box.target_size") {
        Space space(session_.frame()->snapshot);
        space.size = goal_of_walls(session_);
        space.size.x = rounded_to(12, space.size.x * value / space.volume());
        return move_walls(session_, space.size);
    }
    Value next{value};
    Value now = control.key.get(scene);
    if (path == "physics.gravity") {
        const int up = static_cast<int>(scene.view.up.value_or(Axis::y));
        const Vec3 gravity = scene.physics.gravity;
        const Vec3 last = gravity == Vec3{0} ? opened_->physics.gravity : gravity;
        next =
            Codec<Vec3>::encode((last == Vec3{0} ? -Mat3{1}[up] : normalize(last)) * value + 0.0);
    } else if (const auto turn = Codec<Turn>::decode(now); turn && name == "rotation") {
        next = Codec<Turn>::encode({turn->axis, value});
    } else if (const std::vector<double> ends = now.numbers(); ends.size() == 2 && ends[1] > 0) {
        next = {Value::List{{value * ends[0] / ends[1]}, {value}}};
    }
    // Thermal walls would take the only gas back to where it was.
    const bool with_walls = control.key.section().name == "fill" && name == "temperature" &&
                            scene.fills.size() == 1 && scene.box.temperature && value > 0;
    if (with_walls) session_.editor.set("box.temperature", next);
    session_.editor.set(path, next);
} catch (const KeyError& error) {
    session_.editor.complain(control.key.path(), error.what());
}

}  // namespace carom
