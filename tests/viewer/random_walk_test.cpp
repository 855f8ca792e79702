#include <fmt/format.h>

#include <random>

#include "io/scene_writer.hpp"
#include "model/codec.hpp"
#include "support/scenes.hpp"
#include "viewer/state/new_objects.hpp"
#include "viewer/state/object_edits.hpp"

namespace carom::test {
namespace {

using namespace std::chrono_literals;

/// A key of the panel, with the ends of its slider and a usual value.
struct Slider {
    const char* path;
    std::array<double, 3> values;
};

// The count stops short of its slider's million, which takes seconds to place.
constexpr auto sliders = std::to_array<Slider>({{"view.speed", {0.01, 100, 3}},
                                                {"fill.0.temperature", {0.01, 100, 1}},
                                                {"fill.0.mass", {0.01, 100, 1}},
                                                {"fill.0.count", {1, 120, 30}},
                                                {"fill.0.radius", {0.05, 1.5, 0.5}},
                                                {"physics.restitution", {0, 1, 0.7}},
                                                {"physics.restitution_falloff", {0, 2, 0}},
                                                {"physics.friction", {0, 1, 0.3}},
                                                {"physics.rolling_friction", {0, 0.5, 0}},
                                                {"physics.substeps", {1, 64, 4}},
                                                {"physics.dimensions", {2, 3, 3}},
                                                {"box.packing", {0, 0.6, 0.1}},
                                                {"box.size", {2, 30, 8}},
                                                {"box.wall_speed", {0, 5, 0.1}},
                                                {"box.temperature", {0.01, 100, 1}},
                                                {"seed", {0, 1e9, 2}}});

/// Does what a user might, at random.
class Walker {
public:
    Walker(Session& session, unsigned seed) : session_(session), random_(seed) {}

    /// Returns what it did.
    std::string act() {
        switch (below(5)) {
            case 0:
                return set_a_key();
            case 1:
                return edit_spheres();
            case 2:
                return edit_obstacles();
            default:
                return travel();
        }
    }

private:
    std::size_t below(std::size_t count) { return random_() % count; }
    double share() { return static_cast<double>(below(1001)) / 1000; }
    double one_of(std::initializer_list<double> values) {
        return values.begin()[below(values.size())];
    }
    [[nodiscard]] const Snapshot& now() const { return session_.frame()->snapshot; }

    /// In the box, or a little outside it.
    Vec3 place() {
        const Vec3 shares{share(), share(), share()};
        return now().box.origin + now().box.size * (1.2 * shares - 0.1);
    }

    std::string set_a_key() {
        const Slider& slider = sliders.at(below(sliders.size()));
        // Now and then, what only typing can give.
        Value value{below(8) == 0 ? one_of({-1, 0, 1e60}) : slider.values.at(below(3))};
        std::string path = slider.path;
        if (const std::size_t other = below(10); other == 0) {
            path = "physics.gravity";
            value = Codec<Vec3>::encode({one_of({0, 0, 3}), one_of({0, -1, -10}), 0});
        } else if (other == 1) {
            path = "physics.solver";
            value = {std::string(words_for<SolverChoice>.at(below(3)))};
        } else if (other == 2) {
            path = "box.periodic";
            value = Codec<glm::bvec3>::encode({below(2) == 0, below(4) == 0, below(2) == 0});
        } else if (other == 3) {
            path = "material.0.name";
            value = {std::string("rubber")};
        }
        session_.editor.set(path, value);
        return path + " = " + value.text();
    }

    std::string edit_spheres() {
        const std::size_t what = below(10);
        if (what == 0) reverse_motion(session_);
        if (what == 1) scale_temperature(session_, one_of({heating, 1 / heating, 100, 1e-4}));
        if (what == 2) add_sphere(session_, new_sphere(session_, place()));
        if (what < 3 || now().spheres.empty()) return fmt::format("edit {} of all spheres", what);
        const std::size_t index = below(now().spheres.size());
        const std::int64_t id = now().spheres[index].id;
        session_.selection.select_sphere(id);
        if (what == 3) delete_selected(session_);
        const Vec3 position = place();
        const Vec3 motion = (position - Space(now()).center()) * one_of({0, 1, 30});
        const double factor = one_of({0.01, 0.5, 3, 100});
        const int material = static_cast<int>(below(now().materials.size() + 1));
        const Particle& sphere = now().spheres[index];
        SphereUpdate update{sphere.id};
        if (what == 4) update.position = position;
        if (what == 5) update.velocity = motion;
        if (what == 6) update.spin = motion;
        if (what == 7) update.radius = sphere.radius * factor;
        if (what == 8) update.mass = sphere.mass * factor;
        if (what == 9) update.material = material;
        if (what > 3) update_sphere(session_, update);
        return fmt::format("edit {} of sphere {}, with factor {}", what, id, factor);
    }

    std::string edit_obstacles() {
        const std::size_t count = session_.scene().obstacles.size();
        const std::size_t what = below(count == 0 ? 2 : 7);
        if (what == 0) add_object(session_, static_cast<NewObject>(below(12)), place());
        if (what == 1) add_object(session_, NewObject::sensor, place());
        if (what < 2) return fmt::format("add {}", what == 0 ? "an obstacle" : "a sensor");
        const std::size_t index = below(count);
        Obstacle obstacle = centered(obstacle_at(session_, index));
        if (what == 2) obstacle.center = place();
        if (what == 3)
            obstacle = turned(obstacle, Mat3{1}[static_cast<int>(below(3))], 360 * share());
        if (what == 4 && obstacle.size) *obstacle.size *= one_of({0, 0.1, 10});
        set_obstacle(session_, index, obstacle);
        session_.selection.select({"obstacle", index});
        if (what > 4) delete_selected(session_);
        return fmt::format("edit {} of obstacle {}", what, index);
    }

    std::string travel() {
        const Timeline timeline = session_.frame()->timeline;
        const std::size_t what = below(14);
        if (what == 0) session_.playback.seek(std::lerp(timeline.start, timeline.end, share()));
        if (what == 1) session_.playback.seek(one_of({-HUGE_VAL, HUGE_VAL}));
        if (what == 2) session_.playback.step(-1);
        if (what == 3) session_.playback.run_to_collision();
        if (what == 4 || what == 5) session_.send(request::Undo{});
        if (what == 6) session_.send(request::Redo{});
        if (what == 7) session_.playback.toggle_slow_motion();
        if (what == 8) session_.playback.restart();
        if (what == 9) session_.selection.follow();
        if (what > 9) session_.playback.step(10);
        return fmt::format("travel {}", what);
    }

    Session& session_;
    std::mt19937 random_;
};

testing::AssertionResult is_sound(const Session& session) {
    const Frame& frame = *session.frame();
    const Space space(frame.snapshot);
    for (const Particle& sphere : frame.snapshot.spheres) {
        if (!std::isfinite(squared(sphere.position) + squared(sphere.velocity) +
                           squared(sphere.spin)))
            return testing::AssertionFailure() << "sphere " << sphere.id << " is not finite";
        for (int axis = 0; axis < space.dimensions; ++axis) {
            const double share = (sphere.position[axis] - space.low[axis]) / space.size[axis];
            if (share < 0 || share > 1)
                return testing::AssertionFailure() << "sphere " << sphere.id << " has escaped";
        }
    }
    const Measurements& m = frame.measurements;
    if (!std::isfinite(m.energy_error + m.pressure.value_or(0) + m.msd.value_or(0) +
                       squared(session.camera.lens().target))) {
        return testing::AssertionFailure() << "a measurement or the camera is not finite";
    }
    const Timeline& timeline = frame.timeline;
    if (!(timeline.start <= timeline.position && timeline.position <= timeline.end))
        return testing::AssertionFailure() << "the present is off the timeline";
    if (session.scene().obstacles.size() != frame.snapshot.obstacles.size() ||
        session.scene().physics.restitution != frame.snapshot.physics.restitution) {
        return testing::AssertionFailure()
               << "the panel shows another scene than the one that runs";
    }
    return testing::AssertionSuccess();
}

class RandomWalk : public testing::TestWithParam<unsigned> {};

INSTANTIATE_TEST_SUITE_P(Seeds, RandomWalk, testing::Range(1U, 11U));

TEST_P(RandomWalk, LeavesNoNanOrEscapedSphere) {
    Session session({{scene_with("fill.count=30 box.size=7 view.paused=true view.speed=3")}},
                    {.size = Vec2{500}}, 1, [] {});
    session.settle();
    Walker walker(session, GetParam());
    std::string deeds;
    for (int deed = 0; deed < 120; ++deed) {
        if (deed % 3 != 0) session.editor.begin_gesture();
        deeds += walker.act() + "\n";
        // A storm of collisions, or a search for one that never comes, is cut short.
        session.settle(100ms);
        ASSERT_TRUE(is_sound(session)) << deeds << scene_text(session.scene(), "walk.toml");
    }
}

}  // namespace
}  // namespace carom::test
