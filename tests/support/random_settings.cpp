#include "support/random_settings.hpp"

#include <fmt/format.h>

#include "base/random.hpp"
#include "model/space.hpp"
#include "support/files.hpp"

namespace carom::test {
namespace {

/// The file of a closed mesh with a notch, or of an open one with a crease and a flipped face.
std::string mesh_file(bool is_closed) {
    static Folder folder;
    static const std::string corners =
        "v -1 -.5 -.7\nv 1 -.5 -.7\nv 1 .5 -.7\nv 0 -.1 -.7\nv -1 .5 -.7\n"
        "v -1 -.5 .7\nv 1 -.5 .7\nv 1 .5 .7\nv 0 -.1 .7\nv -1 .5 .7\n";
    static const std::string open = folder.write("open.obj", corners + "f 3 4 9 8\nf 5 4 9 10\n");
    static const std::string closed =
        folder.write("closed.obj", corners +
                                       "f 5 4 3 2 1\nf 6 7 8 9 10\nf 1 2 7 6\nf 2 3 8 7\n"
                                       "f 3 4 9 8\nf 4 5 10 9\nf 5 1 6 10\n");
    return is_closed ? closed : open;
}

/// Draws in units in which the usual sphere has a diameter and a mass of 1, and scales them.
class SettingsDrawer {
public:
    explicit SettingsDrawer(std::int64_t seed) : random_(seed, Random::places, 4711) {
        set("seed", seed);
        if (chance(0.3)) length_ = power_of_two(-10, 10);
        if (chance(0.3)) time_ = power_of_two(-6, 6);
        if (chance(0.3)) mass_ = power_of_two(-16, 10);
        draw_box();
        draw_physics();
        draw_materials();
        draw_spheres();
        draw_obstacles();
        draw_schedule();
        draw_motion();
    }

    [[nodiscard]] RandomSettings result() const { return {settings_, 3 * time_}; }

private:
    bool chance(double probability) { return random_.uniform() < probability; }
    double power_of_two(int least, int greatest) {
        return std::ldexp(1.0, static_cast<int>(std::floor(random_.uniform(least, greatest + 1))));
    }
    /// To two decimals, which keeps a failing scene readable.
    double between(double least, double greatest) {
        return std::round(100 * random_.uniform(least, greatest)) / 100;
    }
    Vec3 vector(double least, double greatest) {
        return {between(least, greatest), between(least, greatest), between(least, greatest)};
    }
    Vec3 in_plane(Vec3 v) const { return {v.x, v.y, flat_ ? 0 : v.z}; }
    std::string place(Vec3 shares) const { return text((origin_ + shares * size_) * length_); }
    double speed() const { return length_ / time_; }

    static std::string text(Vec3 v) { return fmt::format("[{},{},{}]", v.x, v.y, v.z); }
    void set(const std::string& key, const auto& value) {
        settings_ += fmt::format("{}={} ", key, value);
    }
    void maybe_material(const std::string& table) {
        if (has_materials_ && chance(0.5)) set(table + ".material", chance(0.5) ? "a" : "b");
    }

    void draw_box() {
        flat_ = chance(0.3);
        set("physics.dimensions", flat_ ? 2 : 3);
        size_ = flat_ ? vector(8, 12) : vector(5, 7);
        if (chance(0.3)) set("box.origin", text((origin_ = vector(-50, 50)) * length_));
        set("box.size", text(size_ * length_));
        if (chance(0.2)) set("time", between(1, 100) * time_);
        periodic_ = {chance(0.25), chance(0.1), chance(0.25)};
        set("box.periodic", fmt::format("[{},{},{}]", periodic_.x, periodic_.y, periodic_.z));
        if (periodic_.x) return;
        if (chance(0.15)) set("box.temperature", between(0.1, 10) * mass_ * speed() * speed());
        if (chance(0.2)) {
            set("box.target_size", text(size_ * Vec3{between(0.5, 1.3), 1, 1} * length_));
            set("box.wall_speed", between(0.2, 3) * speed());
        }
    }

    void draw_law(const std::string& table, double how_often) {
        if (chance(how_often)) set(table + ".restitution", chance(0.2) ? 0 : between(0, 1));
        if (chance(how_often / 4)) set(table + ".restitution_falloff", between(0, 1) / speed());
        if (chance(how_often)) set(table + ".friction", between(0, chance(0.3) ? 2 : 0.6));
        if (chance(how_often / 3)) set(table + ".rolling_friction", between(0, 0.3));
        if (chance(how_often / 4)) set(table + ".tangential_restitution", between(0, 1));
        if (chance(how_often / 10)) set(table + ".stick", true);
    }

    void draw_physics() {
        if (chance(0.7)) {
            const Vec3 pull = chance(0.7) ? Vec3{0, -9.81, 0} : in_plane(vector(-8, 8));
            set("physics.gravity", text(pull * (speed() / time_)));
        }
        is_lossless_ = chance(0.2);
        if (!is_lossless_) draw_law("physics", 0.8);
        if (chance(0.4)) set("physics.solver", "stepped");
        if (chance(0.15)) set("physics.step", power_of_two(-8, -4) * time_);
        if (chance(0.2)) set("physics.substeps", static_cast<int>(power_of_two(0, 4)));
        if (chance(0.1)) set("physics.rest_speed", between(0, 1) * speed());
        if (chance(0.2)) set("physics.sleep", false);
        if (chance(0.05)) set("physics.stiffness", power_of_two(17, 21) * mass_ / (time_ * time_));
    }

    void draw_materials() {
        has_materials_ = chance(0.3);
        if (!has_materials_) return;
        set("material.0.name", "a");
        set("material.1.name", "b");
        if (chance(0.3)) set("material.1.density", between(1, 4) * mass_ / volume_unit());
        maybe_material("box");
        if (is_lossless_) return;
        draw_law("material.0", 0.7);
        draw_law("material.1", 0.7);
        if (chance(0.5)) return;
        set("pair.materials", R"(["a","b"])");
        draw_law("pair", 0.7);
    }

    double volume_unit() const { return length_ * length_ * (flat_ ? 1 : length_); }

    void draw_spheres() {
        const bool is_crystal = chance(0.1);
        set("fill.count", static_cast<int>(random_.uniform(1, 25)));
        set("fill.radius",
            fmt::format("[{},{}]", (chance(0.5) ? 0.5 : 0.3) * length_, 0.5 * length_));
        if (is_crystal) set("fill.arrangement", "fcc");
        if (chance(0.2))
            set("fill.region", fmt::format("[{},{}]", place({0, 0.3, 0}), place(Vec3{1})));
        const bool by_density = chance(0.3);
        by_density ? set("fill.density", 2 * mass_ / volume_unit()) : set("fill.mass", mass_);
        chance(0.3) ? set("fill.speed", between(0, 8) * speed())
                    : set("fill.temperature", between(0, 3) * mass_ * speed() * speed());
        maybe_material("fill");

        const double heaviest = 1e4 * (by_density ? 0.22 : 1);  // Over the lightest of the fill.
        const bool has_dust = chance(0.15);
        if (has_dust) {
            const double radius = chance(0.3) ? 0.01 : between(0.02, 0.2);
            set("fill.1.count", 3);
            set("fill.1.radius", radius * length_);
            set("fill.1.mass", std::max(8 * radius * radius * radius, 1e-3) * mass_);
            set("fill.1.speed", between(0, 3) * speed());
            maybe_material("fill.1");
        }
        if (chance(0.4)) {
            set("sphere.position", place(vector(0.3, 0.7)));
            set("sphere.radius", between(0.3, 1) * length_);
            set("sphere.mass", (has_dust ? 5 : heaviest * power_of_two(-13, 0)) * mass_);
            set("sphere.velocity", text(in_plane(vector(-3, 3)) * speed()));
            set("sphere.spin", text(vector(-5, 5) * (flat_ ? Vec3{0, 0, 1} : Vec3{1}) / time_));
            maybe_material("sphere");
        }
        if (chance(0.1)) {
            set("sensor.name", "s");
            set("sensor.region", fmt::format("[{},{}]", place(Vec3{0}), place(Vec3{0.5})));
        }
    }

    void draw_round_or_mesh(const std::string& table) {
        // In 2D it must cross the discs' plane.
        if (flat_) set(table + ".center", place({between(0.1, 0.9), between(0.05, 0.45), 0.5}));
        if (chance(0.7))
            set(table + ".rotation", fmt::format("[{},0,1,{}]", between(-1, 1), between(0, 90)));
        const bool is_sphere = chance(0.15);
        if (is_sphere || chance(0.5)) set(table + ".hollow", true);
        if (is_sphere) {
            set(table + ".shape", "sphere");
            set(table + ".radius", between(1, 2) * length_);
        } else if (chance(0.5)) {
            set(table + ".shape", "mesh");
            set(table + ".file", mesh_file(chance(0.5)));
            set(table + ".scale", between(0.5, 1.6) * length_);
        } else {
            const double radius = between(0.3, 1.6) * length_;
            set(table + ".shape", "cylinder");
            set(table + ".length", between(0.5, 2.5) * length_);
            set(table + ".radius",
                fmt::format("[{},{}]", chance(0.5) ? radius : between(0, 0.5) * length_, radius));
        }
    }

    void draw_obstacles() {
        for (int index = 0; index < 3 && chance(0.35); ++index) {
            const std::string table = fmt::format("obstacle.{}", index);
            set(table + ".center", place(vector(0.1, 0.9) * Vec3{1, 0.5, 1}));
            maybe_material(table);
            if (chance(0.45)) {
                draw_round_or_mesh(table);
                continue;
            }
            if (chance(0.3)) {
                set(table + ".shape", "sphere");
                set(table + ".radius", between(0.2, 1.2) * length_);
                continue;
            }
            set(table + ".rotation",
                fmt::format("[{},0,1,{}]", flat_ ? 0 : between(-1, 1), between(0, 90)));
            if (chance(0.7)) {
                set(table + ".size", text(Vec3{3, chance(0.3) ? 1e-6 : 0.5, 2} * length_));
                continue;
            }
            set(table + ".shape", "convex");
            set(table + ".points",
                fmt::format("[[0,0,0],[{0},0,0],[0,{0},0],[0,0,{0}]]", 2 * length_));
        }
    }

    void draw_schedule() {
        const auto has = [&](const char* key) { return settings_.find(key) != std::string::npos; };
        if (chance(0.2)) set("fill.velocity", text(in_plane(vector(-2, 2)) * speed()));
        if (has("obstacle.0") && chance(0.2)) set("obstacle.0.removed_at", between(0, 3) * time_);
        if (!periodic_.x && !has("target_size") && chance(0.1)) {
            set("box.pressure", between(0.05, 3) * mass_ * speed() * speed() / volume_unit());
            set("box.wall_speed", between(0.2, 2) * speed());
        }
        if (chance(0.15)) {
            set("outlet.region", fmt::format("[{},{}]", place(Vec3{0}), place(vector(0.1, 0.6))));
            maybe_material("outlet");
        }
        if (!chance(0.2)) return;
        set("inlet.region", fmt::format("[{},{}]", place(vector(0, 0.6)), place(Vec3{1})));
        set("inlet.rate", between(1, 30) / time_);
        set("inlet.radius", fmt::format("[{},{}]", between(0.3, 0.5) * length_, 0.5 * length_));
        chance(0.3) ? set("inlet.density", 2 * mass_ / volume_unit()) : set("inlet.mass", mass_);
        if (chance(0.3)) set("inlet.count", 8);
        if (chance(0.3)) set("inlet.from", between(0, 1) * time_);
        if (chance(0.3)) set("inlet.until", between(1, 3) * time_);
        if (chance(0.5)) set("inlet.velocity", text(in_plane(vector(-3, 3)) * speed()));
        if (chance(0.5)) set("inlet.temperature", between(0, 3) * mass_ * speed() * speed());
        maybe_material("inlet");
    }

    void draw_shake(const std::string& table) {
        set(table + ".shake", text(in_plane(vector(-0.4, 0.4)) * length_));
        set(table + ".shake_frequency", between(0.2, 2) / time_);
    }

    void draw_motion() {
        if (!all(glm::bvec2(periodic_)) && chance(0.1)) draw_shake("box");
        for (int index = 0; index < 3; ++index) {
            const std::string table = fmt::format("obstacle.{}", index);
            if (settings_.find(table) == std::string::npos || chance(0.5)) continue;
            if (chance(0.4)) set(table + ".velocity", text(in_plane(vector(-2, 2)) * speed()));
            if (chance(0.4))
                set(table + ".spin",
                    text(vector(-2, 2) * (flat_ ? Vec3{0, 0, 1} : Vec3{1}) / time_));
            if (chance(0.3)) draw_shake(table);
            if (chance(0.3)) set(table + ".belt", text(in_plane(vector(-4, 4)) * speed()));
            if (chance(0.3)) set(table + ".moves_from", between(0, 1) * time_);
            if (chance(0.3)) set(table + ".moves_until", between(1, 3) * time_);
        }
    }

    Random random_;
    std::string settings_;
    double length_ = 1;
    double time_ = 1;
    double mass_ = 1;
    Vec3 origin_{0};
    Vec3 size_{1};
    glm::bvec3 periodic_{false};
    bool flat_ = false;
    bool is_lossless_ = false;
    bool has_materials_ = false;
};

}  // namespace

RandomSettings random_settings(std::int64_t seed) {
    return SettingsDrawer(seed).result();
}

}  // namespace carom::test
