#include "io/importer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/translation.hpp"
#include "geometry/proximity.hpp"
#include "io/box_fitter.hpp"
#include "io/cautions.hpp"
#include "io/formats/elements.hpp"
#include "io/formats/marks.hpp"
#include "io/numbers.hpp"
#include "io/stated_laws.hpp"
#include "model/materials.hpp"
#include "model/rules.hpp"

namespace carom {
namespace {

class Importer {
public:
    Importer(LoadedScene& loaded, ParticleFile& file, std::size_t place,
             std::optional<Survey>& survey)
        : loaded_(loaded),
          import_(*loaded.scene.imported),
          file_(file),
          place_(place),
          survey_(survey),
          frame_(file.read(place)) {}

    void import(bool may_guess_radius) {
        if (is_tilted_ && !loaded_.was_given("box.size")) {
            throw Error(
                tr("{}: its box is tilted, which carom shows and converts but cannot "
                   "simulate; give an upright box with --set box.size=[X,Y,Z]",
                   import_.file.string()));
        }
        if (frame_.marks && !frame_.marks->fault.empty() && import_.laws) {
            throw Error(
                fmt::format("{}: its laws cannot be read ({}); restore them or update carom, or "
                            "run without them with --set import.laws=false",
                            import_.file.string(), frame_.marks->fault));
        }
        const bool lacks_laws = loaded_.is_bare_file && !has_laws(loaded_, frame_);
        Notes notes = settle_spheres();
        if (!frame_.time && frame_.step > 0 && !loaded_.was_given("time"))
            note(tr(
                "the file has steps but no times, so the clock starts at 0; set import.timestep to "
                "go on from its step"));
        BoxFitter fitter(loaded_, frame_, notes);
        if (!frame_.spheres.empty()) {
            const Region centers = bounds_of(frame_.spheres, false);
            fitter.complete(centers, centers);
            fitter.open_shrink_wrapped_sides();
            fitter.move_walls_out(centers);
            if (looks_like_discs(centers))
                notes.emplace_back(
                    "its spheres lie and move in one plane, but run in 3D; for discs, set "
                    "physics.dimensions=2");
            import_.radius_is_guessed = loaded_.is_bare_file && !guessed_.empty();
            if (import_.radius_is_guessed && !may_guess_radius)
                throw radius_needed(loaded_, frame_, guessed_);
            if (!guessed_.empty())
                notes.push_back(packing_caution(loaded_, frame_, file_.frames() > 1));
            if (lacks_laws)
                notes.emplace_back(
                    "its spheres run weightless, elastic and smooth; set physics.gravity, "
                    "physics.restitution or physics.friction to change that");
        }
        for (const std::string& text : notes) note(text);
        import_.columns = take_columns();
        import_.particles = std::make_shared<std::vector<Particle>>(std::move(frame_.spheres));
    }

    Snapshot show() {
        const bool knows_laws = has_laws(loaded_, frame_);
        settle_spheres();
        // A lone frame without a step has no clock to mistake.
        if (!frame_.time && (frame_.step || place_ > 0)) {
            note(
                fmt::format("the file has no times, so the clock counts {0}s; set import.timestep "
                            "to the time of one {0}",
                            frame_.step ? "step" : "frame"));
        }
        Notes notes;
        BoxFitter fitter(loaded_, frame_, notes);
        // A box that is made up must not jump from frame to frame.
        if (const auto usual = fitter.is_whole() ? std::nullopt : survey().centers) {
            const bool is_empty = frame_.spheres.empty();
            fitter.complete(is_empty ? *usual : spanning(*usual, bounds_of(frame_.spheres, false)),
                            *usual);
        }
        fitter.open_shrink_wrapped_sides();
        for (const std::string& text : notes) note(text);
        for (Particle& sphere : frame_.spheres) {
            sphere.radius *= import_.radius_scale;
            sphere.mass = import_.mass.value_or(sphere.mass);
        }
        return Rules::of(loaded_.scene)
            .in(Snapshot{.time = frame_.time.value_or(steps()),
                         .spheres = std::move(frame_.spheres),
                         .columns = take_columns(),
                         .tilted_box = is_tilted_ && !loaded_.was_given("box.size") ? frame_.lattice
                                                                                    : std::nullopt,
                         .step = frame_.step,
                         .has_time = frame_.time.has_value(),
                         .has_laws = knows_laws});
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

    [[nodiscard]] double steps() const { return frame_.step.value_or(static_cast<double>(place_)); }

    void settle_time() {
        if (import_.timestep && frame_.time)
            note("import.timestep is not used, since the file has times");
        if (import_.timestep && !frame_.time) frame_.time = steps() * *import_.timestep;
        if (frame_.time) offer("time", loaded_.scene.time, *frame_.time);
    }

    /// Returns what a simulation would lack of the run that saved the frame.
    Notes settle_spheres() {
        Scene& scene = loaded_.scene;
        Notes lacks = take_stated_laws(loaded_, frame_);
        // The scene now holds them, so what is taken out of it before it is saved stays out.
        if (frame_.marks) import_.laws = false;
        settle_time();
        if (frame_.dimensions)
            offer("physics.dimensions", scene.physics.dimensions, *frame_.dimensions);
        if (frame_.lattice == Mat3{0}) frame_.lattice.reset();
        settle_radii();
        if (frame_.spheres.empty()) return lacks;
        if (!frame_.has_velocities && !import_.temperature) {
            note(
                tr("the file has no velocities, so the spheres start at rest; set "
                   "import.temperature to stir them"));
        }
        note_lost_type_names();
        settle_materials();
        settle_masses();
        if (frame_.has_momenta) {
            for (Particle& sphere : frame_.spheres)
                sphere.velocity /= import_.mass.value_or(sphere.mass);
        }
        return lacks;
    }

    /// Calls `use` with the place of each sphere of the type or species that `key` names.
    template <class Use>
    void for_each_of_kind(const std::string& kind, std::string_view key, Use use) {
        const int element = frame_.species_are_labels ? 0 : atomic_number(kind);
        const std::string_view species = element > 0 ? element_symbol(element) : kind;
        const auto named = frame_.type_numbers.find(kind);
        const auto type = named == frame_.type_numbers.end() ? parse_integer(kind) : named->second;
        bool found = frame_.spheres.empty();
        for (std::size_t i = 0; i < frame_.spheres.size(); ++i) {
            const bool is_species =
                !frame_.species.empty() && frame_.species_names[frame_.species[i]] == species;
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
        give_by_kind(import_.radii, "import.radii", &Particle::radius);
        const auto lacks_radius = [](const Particle& sphere) { return sphere.radius == 0; };
        const auto lacking = std::ranges::count_if(frame_.spheres, lacks_radius);
        if (lacking == 0) return;
        if (!import_.radius) {
            const std::optional<double> distance = survey().least_distance;
            // Saved with the scene, so that a later change of its box leaves the radius alone.
            import_.radius = distance.value_or(1) / 2;
            std::ranges::transform(frame_.spheres, std::back_inserter(guessed_), lacks_radius);
            const char* const cause =
                lacking == std::ssize(frame_.spheres) ? "the file has no radii, so all"
                : import_.radii.empty()               ? "some spheres have no radius, so those"
                                        : "the file lacks radii, so those not in import.radii";
            note(fmt::format("{} are {:.6g}{}; set import.radius to change that", cause,
                             *import_.radius, distance ? ", half the least distance" : ""));
        }
        for (Particle& sphere : frame_.spheres) {
            if (lacks_radius(sphere)) sphere.radius = *import_.radius;
        }
    }

    /// An element keeps its name, in a column of its own.
    void note_lost_type_names() {
        constexpr std::size_t most_listed = 6;
        std::vector<std::string> lost;
        for (const auto& [name, number] : frame_.type_numbers) {
            const bool is_kept =
                name == "X" || (!frame_.species_are_labels && atomic_number(name) > 0);
            if (!is_kept && lost.size() <= most_listed)
                lost.push_back(lost.size() == most_listed
                                   ? "and so on"
                                   : fmt::format("{} is {}", in_quotes(name), number));
        }
        if (lost.empty()) return;
        note(fmt::format(
            "its types have names, but files that carom writes hold only their numbers: {}",
            fmt::join(lost, ", ")));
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

    /// ASE writes momenta, and leaves out the masses if they are the elements' own.
    void give_atomic_masses(std::vector<bool>& given) {
        const auto elements = std::ranges::find(frame_.columns, element_column, &Column::name);
        if (frame_.species.empty() || elements == frame_.columns.end()) return;
        bool gave = false;
        for (std::size_t i = 0; i < given.size(); ++i) {
            const int element = atomic_number_in(elements->values[i]);
            if (given[i] || element == 0) continue;
            frame_.spheres[i].mass = atomic_mass(element);
            given[i] = gave = true;
        }
        if (gave) note("the file has momenta but no masses, so they are those of its elements");
    }

    void settle_masses() {
        std::vector<bool> given = give_by_kind(import_.masses, "import.masses", &Particle::mass);
        if (frame_.has_masses || import_.mass) return;
        if (frame_.has_momenta) give_atomic_masses(given);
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

    LoadedScene& loaded_;
    Import& import_;
    ParticleFile& file_;
    std::size_t place_;
    std::optional<Survey>& survey_;
    ParticleFrame frame_;
    bool is_tilted_ = frame_.lattice && is_tilted(*frame_.lattice);
    std::vector<bool> guessed_;  // Which spheres have a guessed radius. Empty if none has.
};

void gather_notes(LoadedScene& loaded, ParticleFile& file) {
    std::ranges::move(file.take_notes(), std::back_inserter(loaded.notes));
}

}  // namespace

ParticleFile file_of(const Import& import, ReadProgress progress) {
    return ParticleFile(import.file, {import.header, import.decimal}, std::move(progress));
}

void import_frame(LoadedScene& loaded, ParticleFile& file, std::size_t place,
                  std::optional<Survey>& survey, bool may_guess_radius) {
    Importer importer(loaded, file, place, survey);
    gather_notes(loaded, file);
    importer.import(may_guess_radius);
    gather_notes(loaded, file);
}

Snapshot show_frame(LoadedScene& loaded, ParticleFile& file, std::size_t place,
                    std::optional<Survey>& survey) {
    Importer importer(loaded, file, place, survey);
    gather_notes(loaded, file);
    return importer.show();
}

}  // namespace carom
