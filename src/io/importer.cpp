#include "io/importer.hpp"

#include <fmt/core.h>

#include "geometry/proximity.hpp"
#include "io/cautions.hpp"
#include "io/frame_box.hpp"
#include "io/numbers.hpp"
#include "model/materials.hpp"

namespace carom {
namespace {

class Importer {
public:
    Importer(LoadedScene& loaded, ParticleFile& file, std::size_t place,
             std::optional<Survey>& survey)
        : loaded_(loaded),
          import_(*loaded.scene.imported),
          box_(loaded.scene.box),
          file_(file),
          place_(place),
          survey_(survey),
          frame_(file.read(place)) {}

    void import() {
        if (is_tilted_ && !loaded_.was_given("box.size")) {
            throw Error(
                fmt::format("{}: its box is tilted, which carom shows and converts but cannot "
                            "simulate; give an upright box with --set box.size=[X,Y,Z]",
                            import_.file.string()));
        }
        // These look at what the file and the user gave, before the gaps are filled.
        const bool was_given_radius = import_.radius.has_value();
        const std::optional<std::string> laws = laws_caution(loaded_, frame_);
        settle_spheres();
        if (!frame_.time && frame_.step > 0 && !loaded_.was_given("time"))
            note(
                "the file has steps but no times, so the clock starts at 0; set import.timestep to "
                "go on from its step");
        if (frame_.lattice) take_lattice();
        if (!frame_.spheres.empty()) {
            const Region centers = bounds_of(frame_.spheres, false);
            fit_box(centers, centers);
            if (frame_.lattice) move_walls_out(centers);
            if (looks_like_discs(centers))
                note(
                    "its spheres lie and move in one plane, but run in 3D; for discs, set "
                    "physics.dimensions=2");
            if (import_.radius && !was_given_radius)
                note(packing_caution(loaded_, frame_, file_.frames() > 1));
            if (laws) note(*laws);
        }
        import_.columns = take_columns();
        import_.particles = std::make_shared<std::vector<Particle>>(std::move(frame_.spheres));
    }

    Snapshot show() {
        settle_spheres();
        // A lone frame without a step has no clock to mistake.
        if (!frame_.time && (frame_.step || place_ > 0)) {
            note(
                fmt::format("the file has no times, so the clock counts {0}s; set import.timestep "
                            "to the time of one {0}",
                            frame_.step ? "step" : "frame"));
        }
        if (frame_.lattice) take_lattice();
        // A box that is made up must not jump from frame to frame.
        const bool is_whole = frame_.lattice && frame_.origin && !any(missing_sides_);
        if (const auto usual = is_whole ? std::nullopt : survey().centers) {
            const bool is_empty = frame_.spheres.empty();
            fit_box(is_empty ? *usual : spanning(*usual, bounds_of(frame_.spheres, false)), *usual);
        }
        for (Particle& sphere : frame_.spheres) {
            sphere.radius *= import_.radius_scale;
            sphere.mass = import_.mass.value_or(sphere.mass);
        }
        const Scene& scene = loaded_.scene;
        return {.time = frame_.time.value_or(steps()),
                .box = box_,
                .physics = scene.physics,
                .spheres = std::move(frame_.spheres),
                .materials = scene.materials,
                .pairs = scene.pairs,
                .obstacles = scene.obstacles,
                .sensors = scene.sensors,
                .columns = take_columns(),
                .tilted_box =
                    is_tilted_ && !loaded_.was_given("box.size") ? frame_.lattice : std::nullopt,
                .step = frame_.step,
                .has_time = frame_.time.has_value()};
    }

private:
    void note(std::string_view text) {
        loaded_.notes.push_back(fmt::format("{}: {}", import_.file.filename().string(), text));
    }

    /// The scene's own keys win over the file.
    template <class T>
    void offer(std::string_view path, T& member, const T& value) {
        if (!loaded_.was_given(path)) member = value;
    }

    const Survey& survey() {
        if (!survey_) survey_ = survey_of(file_, loaded_, frame_, place_);
        return *survey_;
    }

    std::shared_ptr<const std::vector<Column>> take_columns() {
        if (frame_.columns.empty()) return nullptr;
        return std::make_shared<std::vector<Column>>(std::move(frame_.columns));
    }

    [[nodiscard]] double largest_diameter() const {
        if (frame_.spheres.empty()) return 2 * import_.radius.value_or(0.5) * import_.radius_scale;
        return 2 * import_.radius_scale *
               std::ranges::max(frame_.spheres, {}, &Particle::radius).radius;
    }

    [[nodiscard]] double steps() const { return frame_.step.value_or(static_cast<double>(place_)); }

    void settle_time() {
        if (import_.timestep && frame_.time)
            note("import.timestep is not used, since the file has times");
        if (import_.timestep && !frame_.time) frame_.time = steps() * *import_.timestep;
        if (frame_.time) offer("time", loaded_.scene.time, *frame_.time);
    }

    void settle_spheres() {
        Scene& scene = loaded_.scene;
        settle_time();
        if (frame_.dimensions)
            offer("physics.dimensions", scene.physics.dimensions, *frame_.dimensions);
        if (frame_.lattice == Mat3{0}) frame_.lattice.reset();
        settle_radii();
        if (frame_.spheres.empty()) return;
        if (!frame_.has_velocities && !import_.temperature) {
            note(
                "the file has no velocities, so the spheres start at rest; set "
                "import.temperature to stir them");
        }
        settle_materials();
        settle_masses();
    }

    void take_lattice() {
        box_ = box_of(frame_, loaded_);
        if (!frame_.lacks_boundaries || loaded_.was_given("box.periodic")) return;
        const glm::bvec3 was = frame_.was_periodic;
        note("a data file names no boundaries, so the box has walls; " +
             (any(was) ? fmt::format("set box.periodic=[{},{},{}] for those it was saved with",
                                     was.x, was.y, was.z)
                       : "set box.periodic to change that"));
    }

    /// Makes up what the file leaves out of its box. `usual` is where the centres are in most
    /// frames.
    void fit_box(const Region& centers, const Region& usual) {
        const bool misses =
            any(lessThan(usual.low, Vec3{0})) || any(greaterThan(usual.high, box_.size));
        const Vec3 centred = (usual.low + usual.high - box_.size) / 2.0;
        if (frame_.lattice) {
            if (misses && !frame_.origin && !is_tilted_ && !loaded_.was_given("box.origin") &&
                all(lessThanEqual(usual.high - usual.low, box_.size))) {
                box_.origin = centred;
                note(
                    "its Lattice has no Origin and misses the spheres, so the box is centred on "
                    "them");
            }
        } else if (misses && loaded_.was_given("box.size")) {
            offer("box.origin", box_.origin, centred);
        }
        if (!any(missing_sides_) || loaded_.was_given("box.size")) return;
        // Far from the origin, rounding must not leave a side of 0.
        const double padding =
            std::max(1.5 * largest_diameter(),
                     1e-12 * largest_part(max(abs(centers.low), abs(centers.high))));
        for (int axis = 0; axis < 3; ++axis) {
            if (!missing_sides_[axis]) continue;
            if (!loaded_.was_given("box.origin")) box_.origin[axis] = centers.low[axis] - padding;
            box_.size[axis] = centers.high[axis] + padding - box_.origin[axis];
        }
        note(fmt::format("{}, so walls stand a diameter clear of its spheres",
                         frame_.lattice ? "its box has a side of 0" : "the file has no box"));
    }

    /// Calls `use` with the place of each sphere of the type or species that `key` names.
    template <class Use>
    void for_each_of_kind(const std::string& kind, std::string_view key, Use use) {
        const auto named = frame_.type_numbers.find(kind);
        const auto type = named == frame_.type_numbers.end() ? parse_integer(kind) : named->second;
        bool found = frame_.spheres.empty();
        for (std::size_t i = 0; i < frame_.spheres.size(); ++i) {
            const bool is_species =
                !frame_.species.empty() && frame_.species_names[frame_.species[i]] == kind;
            if (!is_species && frame_.spheres[i].type != type) continue;
            use(i);
            found = true;
        }
        if (!found)
            note(fmt::format("{} names {}, which is no sphere's type or species", key,
                             in_quotes(kind)));
    }

    /// Returns which spheres got an amount.
    std::vector<bool> give_by_kind(const Value::Amounts& amounts, std::string_view key,
                                   double Particle::*member) {
        std::vector<bool> given(frame_.spheres.size());
        for (const auto& amount : amounts) {
            for_each_of_kind(amount.first, key, [&](std::size_t i) {
                frame_.spheres[i].*member = amount.second;
                given[i] = true;
            });
        }
        return given;
    }

    void settle_radii() {
        if (frame_.has_radii && import_.radius) {
            note(
                "import.radius is not used, since the file has radii; import.radius_scale scales "
                "them");
        }
        const std::vector<bool> given =
            give_by_kind(import_.radii, "import.radii", &Particle::radius);
        const bool by_kind = !import_.radii.empty();
        if (frame_.has_radii || (by_kind && std::ranges::count(given, false) == 0)) return;
        if (!import_.radius) {
            const std::optional<double> distance = survey().least_distance;
            // Saved with the scene, so that a later change of its box leaves the radius alone.
            import_.radius = distance.value_or(1) / 2;
            note(fmt::format(
                "the file has no radii, so {} are {:.6g}{}; set import.radius to change that",
                by_kind ? "those not in import.radii" : "all", *import_.radius,
                distance ? ", half the least distance" : ""));
        }
        for (std::size_t i = 0; i < given.size(); ++i) {
            if (!given[i]) frame_.spheres[i].radius = *import_.radius;
        }
    }

    void settle_materials() {
        const std::vector<Material>& materials = loaded_.scene.materials;
        std::size_t unknown = 0;
        for (Particle& sphere : frame_.spheres) {
            if (sphere.material <= std::ssize(materials)) continue;
            sphere.material = 0;
            ++unknown;
        }
        if (unknown > 0) {
            note(
                "it names materials that are not in this scene, so those spheres take the default "
                "one");
        }
        for (const auto& [kind, name] : import_.materials) {
            const int material = material_number(materials, name, "import.materials");
            for_each_of_kind(kind, "import.materials",
                             [&](std::size_t i) { frame_.spheres[i].material = material; });
        }
    }

    void settle_masses() {
        const std::vector<bool> given =
            give_by_kind(import_.masses, "import.masses", &Particle::mass);
        if (frame_.has_masses || import_.mass) return;
        const Scene& scene = loaded_.scene;
        std::size_t assumed = 0;
        for (std::size_t i = 0; i < given.size(); ++i) {
            if (given[i]) continue;
            Particle& sphere = frame_.spheres[i];
            const std::optional<double> density = density_of(scene.materials, sphere.material);
            assumed += density ? 0 : 1;
            if (density)
                sphere.mass = *density * ball_volume(sphere.radius * import_.radius_scale,
                                                     scene.physics.dimensions);
        }
        if (assumed > 0)
            note(fmt::format("the file has no masses, so {} 1",
                             assumed == frame_.spheres.size()
                                 ? "all are"
                                 : "those given no mass or density are"));
    }

    /// Most formats cannot say that they are 2D. A handful in one plane may be chance.
    [[nodiscard]] bool looks_like_discs(const Region& centers) const {
        return !frame_.dimensions && !loaded_.was_given("physics.dimensions") &&
               frame_.spheres.size() > 4 && centers.low.z == centers.high.z &&
               std::ranges::all_of(frame_.spheres,
                                   [](const Particle& sphere) { return sphere.velocity.z == 0; });
    }

    void move_walls_out(const Region& centers) {
        if (loaded_.was_given("box.size") || loaded_.was_given("box.origin")) return;
        const Space space(loaded_.scene);
        const double radius = largest_diameter() / 2;
        for (int axis = 0; axis < 3; ++axis) {
            const bool below = centers.low[axis] < space.low[axis];
            const bool above = centers.high[axis] > space.high()[axis];
            if (!space.has_walls(axis) || !(below || above)) continue;
            const double high = above ? centers.high[axis] + radius : space.high()[axis];
            if (below) box_.origin[axis] = centers.low[axis] - radius;
            box_.size[axis] = high - box_.origin[axis];
            note(fmt::format(
                "spheres lie beyond its walls along {}, which moved out to {:g} and {:g}",
                "xyz"[axis], box_.origin[axis], high));
        }
    }

    LoadedScene& loaded_;
    Import& import_;
    Box& box_;
    ParticleFile& file_;
    std::size_t place_;
    std::optional<Survey>& survey_;
    ParticleFrame frame_;
    bool is_tilted_ = frame_.lattice && is_tilted(*frame_.lattice);
    glm::bvec3 missing_sides_ = missing_sides(frame_);
};

void gather_notes(LoadedScene& loaded, ParticleFile& file) {
    std::ranges::move(file.take_notes(), std::back_inserter(loaded.notes));
}

}  // namespace

ParticleFile file_of(const Import& import, ReadProgress progress) {
    return ParticleFile(import.file, {import.header, import.decimal}, std::move(progress));
}

void import_frame(LoadedScene& loaded, ParticleFile& file, std::size_t place,
                  std::optional<Survey>& survey) {
    Importer importer(loaded, file, place, survey);
    gather_notes(loaded, file);
    importer.import();
    gather_notes(loaded, file);
}

Snapshot show_frame(LoadedScene& loaded, ParticleFile& file, std::size_t place,
                    std::optional<Survey>& survey) {
    Importer importer(loaded, file, place, survey);
    gather_notes(loaded, file);
    return importer.show();
}

}  // namespace carom
