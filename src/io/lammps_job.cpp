#include "io/lammps_job.hpp"

#include <fmt/format.h>

#include <map>

#include "io/lammps_flow.hpp"
#include "io/lammps_regions.hpp"
#include "model/contact_law.hpp"
#include "model/fixtures.hpp"
#include "model/materials.hpp"
#include "model/motion.hpp"
#include "model/schema.hpp"
#include "model/space.hpp"

namespace carom {
namespace {

/// At the top speed, as a share of the least diameter.
constexpr double aimed_overlap = 0.01;
constexpr std::int64_t frames = 100;
/// LAMMPS has 32 groups, and each kind needs one for its walls.
constexpr std::size_t most_kinds = 30;
/// A dashpot that gave less would never let go.
constexpr double least_restitution = 0.001;

/// Gives each sphere its kind as its type, from 1.
std::vector<LammpsKind> sort_into_kinds(std::vector<Particle>& spheres, std::size_t most) {
    if (spheres.empty()) return {};
    const double lightest = std::ranges::min(spheres, {}, &Particle::mass).mass;
    std::map<std::pair<int, int>, LammpsKind> kinds;
    std::map<int, int> classes;  // Of mass, in each material.
    double width = 0.05;         // Of a class, as a logarithm.
    const auto key = [&](const Particle& sphere) {
        return std::pair{sphere.material,
                         static_cast<int>(std::log(sphere.mass / lightest) / width)};
    };
    do {
        width *= 2;
        kinds.clear();
        classes.clear();
        for (const Particle& sphere : spheres) {
            const auto [entry, is_new] =
                kinds.try_emplace(key(sphere), LammpsKind{sphere.material});
            entry->second.lightest = std::min(entry->second.lightest, sphere.mass);
            entry->second.heaviest = std::max(entry->second.heaviest, sphere.mass);
            classes[sphere.material] += is_new ? 1 : 0;
        }
        if (classes.size() > most) {
            throw KeyError("material.0",
                           fmt::format("a LAMMPS job can carry {} materials and inlets; merge some",
                                       most_kinds));
        }
    } while (kinds.size() > std::min(most, 8 * classes.size()));

    for (Particle& sphere : spheres)
        sphere.type = 1 + static_cast<int>(std::distance(kinds.begin(), kinds.find(key(sphere))));
    std::vector<LammpsKind> list;
    list.reserve(kinds.size());
    for (const auto& [place, kind] : kinds) list.push_back(kind);
    return list;
}

/// The scene's spheres, and some like those that its inlets will add.
std::vector<Particle> with_inflow(const Snapshot& start) {
    std::vector<Particle> spheres = start.spheres;
    for (const Inlet& inlet : start.inlets) {
        for (Particle sphere : spheres_of(inlet, start)) {
            sphere.velocity =
                magnitudes(sphere.velocity) + std::sqrt(3 * inlet.temperature / sphere.mass);
            spheres.push_back(sphere);
        }
    }
    if (spheres.empty())
        throw KeyError("fill.0.count", "the scene has no spheres to export; add some");
    return spheres;
}

/// What a sphere may reach: its own speed or a boundary's kick after the longest fall, or a light
/// one's share of the energy.
double top_speed(const Snapshot& start, std::span<const Particle> spheres, double duration) {
    double fastest = std::pow(2 * top_boundary_speed(start), 2);  // Squared.
    double energy = 0;                                            // Doubled.
    for (const Particle& sphere : spheres) {
        const double own = squared(sphere.velocity) + 0.4 * squared(sphere.spin * sphere.radius);
        fastest = std::max(fastest, own);
        energy += sphere.mass * own;
    }
    const double share = std::min(1.0, 4 / static_cast<double>(spheres.size()));
    fastest =
        std::max(fastest, share * energy / std::ranges::min(spheres, {}, &Particle::mass).mass);
    const Space space(start);
    for (int axis = 0; axis < space.dimensions; ++axis) {
        const double pull = std::abs(start.physics.gravity[axis]);
        fastest +=
            space.has_walls(axis) ? 2 * pull * space.size[axis] : std::pow(pull * duration, 2);
    }
    return std::sqrt(fastest);
}

class JobWriter {
public:
    JobWriter(Snapshot start, double duration)
        : script_{.job = {.start = std::move(start)}, .duration = duration},
          start_(script_.job.start),
          space_(start_),
          laws_(start_),
          duration_(duration) {
        const std::vector<Particle> spheres = with_inflow(start_);
        diameter_ = 2 * std::ranges::min(spheres, {}, &Particle::radius).radius;
        largest_radius_ = std::ranges::max(spheres, {}, &Particle::radius).radius;
        speed_ = top_speed(start_, spheres, duration);
        frequency_ =
            speed_ > 0 ? speed_ / (aimed_overlap * diameter_) : 1 / std::max(duration, 1.0);
    }

    LammpsJob write() && {
        const std::vector<Particle>& spheres = start_.spheres;
        const bool had_types = std::ranges::adjacent_find(spheres, std::not_equal_to{},
                                                          &Particle::type) != spheres.end();
        choose_kinds();
        choose_steps();
        start_.columns.reset();
        write_setup();
        write_pairs();
        write_walls();
        write_obstacles();
        write_inlets(start_, kinds_.size() - inlet_kinds_ + 1, largest_radius_, timestep_, script_);
        write_outlets(start_, kinds_, speed_ * timestep_, script_);
        write_run();
        note_differences(had_types);
        fit_data_box();
        return std::move(script_.job);
    }

private:
    template <class... Values>
    void line(fmt::format_string<Values...> format, Values&&... values) {
        script_.line(format, std::forward<Values>(values)...);
    }

    /// A fix gives all that it deposits one group, so each inlet's spheres are a kind.
    void choose_kinds() {
        std::vector<LammpsKind> of_inlets;
        for (const Inlet& inlet : start_.inlets) {
            const std::vector<Particle> spheres = spheres_of(inlet, start_);
            if (spheres.empty()) continue;
            of_inlets.push_back(
                {spheres.front().material, spheres.front().mass, spheres.back().mass});
        }
        inlet_kinds_ = of_inlets.size();
        if (inlet_kinds_ >= most_kinds) {
            throw cannot_export("inlet.0", fmt::format("more than {} inlets", most_kinds - 1),
                                "merge some");
        }
        kinds_ = sort_into_kinds(start_.spheres, most_kinds - inlet_kinds_);
        kinds_.insert(kinds_.end(), of_inlets.begin(), of_inlets.end());
    }

    void choose_steps() {
        // A dashpot starts with a jolt, which takes shorter steps to follow.
        const double wanted = contact_time() / (laws_.any_loss() ? 60 : 25);
        const double per_frame = std::max(1.0, std::ceil(duration_ / frames / wanted));
        if (per_frame * frames > std::numeric_limits<std::int32_t>::max()) {
            throw Error(
                fmt::format("this job needs {:.3g} steps, more than one run of LAMMPS can take; "
                            "give a shorter --time",
                            per_frame * frames));
        }
        interval_ = static_cast<std::int64_t>(per_frame);
        steps_ = duration_ > 0 ? interval_ * frames : 0;
        timestep_ = steps_ > 0 ? duration_ / static_cast<double>(steps_) : wanted;
    }

    /// LAMMPS loses a sphere that leaves its box, so that must hold the walls wherever they swing.
    void fit_data_box() {
        if (space_.dimensions == 2) lay_flat();
        if (!start_.box.shake) return;
        const Vec3 swing = magnitudes(*start_.box.shake) * Vec3(not_(space_.periodic));
        start_.box.origin -= swing;
        start_.box.size += 2.0 * swing;
        start_.box.shake.reset();
    }

    /// LAMMPS wants discs at z = 0.
    void lay_flat() {
        const double depth = 2 * largest_radius_;
        start_.box.origin.z = -depth / 2;
        start_.box.size.z = depth;
        for (Particle& sphere : start_.spheres) sphere.position.z = 0;
    }

    void write_setup() {
        const auto side = [&](int axis) { return space_.has_walls(axis) ? 'f' : 'p'; };
        line("# Written by carom export. Run it with: mpirun -np 2 lmp -in in.lammps");
        line("units lj\ndimension {}\natom_style sphere", space_.dimensions);
        line("boundary {} {} {}\nnewton off\ncomm_modify vel yes", side(0), side(1), side(2));
        const Vec3 pull = abs(start_.physics.gravity);
        if (largest_part(pull) > 0) {
            const auto ranks = [&](int axis) {
                return pull[axis] == largest_part(pull) ? '1' : '*';
            };
            // With gravity along a diagonal, some axis must still be free to split.
            if (ranks(0) == '*' || ranks(1) == '*')
                line("processors {} {} {}  # Spheres gather at the bottom.", ranks(0), ranks(1),
                     ranks(2));
        }
        // LAMMPS makes bins by the volume, which in a thin gas would fill the memory.
        const double spacing = length_factor(
            space_.volume() / static_cast<double>(start_.spheres.size() + 1000 * inlet_kinds_),
            space_.dimensions);
        const bool is_thin = spacing > 4 * largest_radius_;
        if (is_thin) line("atom_modify sort 1000 {:g}", spacing);
        // A data file has at least one type.
        const std::size_t more_types = std::min(inlet_kinds_, kinds_.size() - 1);
        line("read_data spheres.data{}",
             more_types > 0 ? fmt::format(" extra/atom/types {}", more_types) : "");
        line("neighbor {:g} bin", 0.4 * diameter_);
        line("neigh_modify delay 0 every 1 check yes{}",
             is_thin ? fmt::format(" binsize {:g}", spacing) : "");
    }

    /// A spring and a dashpot rebound with e at a damping ratio of −ln e / √(π² + ln² e).
    [[nodiscard]] std::string model(const ContactLaw& law, double reduced_mass) const {
        const double log_e = std::log(std::max(law.restitution, least_restitution));
        const double ratio = std::abs(log_e) / std::hypot(std::numbers::pi, log_e);
        const double stiffness = reduced_mass * frequency_ * frequency_;
        std::string text =
            fmt::format("hooke {:.8g} {:.8g} tangential ", stiffness, 2 * ratio * frequency_);
        text += laws_.any_friction()
                    ? fmt::format("linear_history {:.8g} 0.5 {}", stiffness * 2 / 7, law.friction)
                    : "linear_nohistory 0 0";
        if (laws_.any_rolling_friction()) {
            text += fmt::format(" rolling sds {:.8g} {:.8g} {}", stiffness / 10,
                                reduced_mass * frequency_ / 10, law.rolling_friction);
        }
        return text + " damping mass_velocity";
    }

    void write_pairs() {
        line("\n# A type is a material and a range of mass. All contacts last about {:.3g}.",
             contact_time());
        // LAMMPS would not foresee the sizes of all inlets' spheres.
        line("pair_style granular{}",
             inlet_kinds_ > 0 ? fmt::format(" {}", 2 * largest_radius_) : "");
        for (std::size_t a = 0; a < kinds_.size(); ++a) {
            for (std::size_t b = a; b < kinds_.size(); ++b) {
                const double reduced_mass = 1 / (1 / kinds_[a].mass() + 1 / kinds_[b].mass());
                line("pair_coeff {} {} {}", a + 1, b + 1,
                     model(laws_.between(kinds_[a].material, kinds_[b].material), reduced_mass));
            }
        }
    }

    void write_walls() {
        line("");
        for (std::size_t kind = 0; kind < kinds_.size(); ++kind)
            line("group type{0} type {0}", kind + 1);
        if (!Motion::of(start_.box).is_none()) {
            write_fixes(write_shaken_box(start_, script_),
                        [&](int material) { return laws_.with_wall(material); });
            return;
        }
        for (std::size_t kind = 0; kind < kinds_.size(); ++kind) {
            for (int axis = 0; axis < 3; ++axis) {
                if (!space_.has_walls(axis)) continue;
                line("fix walls_{0}{1} type{1} wall/gran granular {2} {0}plane {3} {4}",
                     "xyz"[axis], kind + 1,
                     model(laws_.with_wall(kinds_[kind].material), kinds_[kind].mass()),
                     space_.low[axis], space_.high()[axis]);
            }
        }
    }

    /// Makes a region a wall for each kind, and returns the names of the fixes.
    template <class LawWith>
    std::vector<std::string> write_fixes(const std::string& region, LawWith law_with) {
        std::vector<std::string> names;
        for (std::size_t kind = 0; kind < kinds_.size(); ++kind) {
            names.push_back(fmt::format("{}_type{}", region, kind + 1));
            line("fix {} type{} wall/gran/region granular {} region {}", names.back(), kind + 1,
                 model(law_with(kinds_[kind].material), kinds_[kind].mass()), region);
        }
        return names;
    }

    void write_obstacles() {
        for (std::size_t index = 0; index < start_.obstacles.size(); ++index) {
            const Obstacle& obstacle = start_.obstacles[index];
            if (is_gone(obstacle, start_.time)) continue;
            const int own = material_number(start_.materials, obstacle.material, "obstacle");
            const auto law_with = [&](int material) { return laws_.with_surface(material, own); };
            for (const std::string& region :
                 write_obstacle_regions(start_, index, largest_radius_ + diameter_, script_)) {
                for (const std::string& fix : write_fixes(region, law_with)) {
                    if (obstacle.removed_at)
                        script_.later.emplace(*obstacle.removed_at, "unfix " + fix);
                }
            }
        }
    }

    [[nodiscard]] double contact_time() const { return std::numbers::pi / frequency_; }

    void write_run() {
        const Vec3 gravity = start_.physics.gravity;
        line("\nfix motion all nve/sphere");
        if (gravity != Vec3{0}) {
            line("fix weight all gravity {} vector {} {} {}", length(gravity), gravity.x, gravity.y,
                 gravity.z);
        }
        if (space_.dimensions == 2) line("fix plane all enforce2d");
        line(
            "\ndump frames all custom {} trajectory.dump &\n"
            "  id type x y z vx vy vz radius mass omegax omegay omegaz ix iy iz",
            interval_);
        line("dump_modify frames time yes format float %.17g");
        line("compute spin all erotate/sphere\nthermo_style custom step time atoms ke c_spin");
        line("thermo_modify norm no\nthermo {}", 10 * interval_);
        line("timestep {}", timestep_);
        std::int64_t done = 0;
        for (const auto& [time, command] : script_.later) {
            const double step = std::round((time - start_.time) / timestep_);
            if (step >= static_cast<double>(steps_)) break;
            if (const auto due = static_cast<std::int64_t>(step); due > done) {
                line("run {} post no", due - done);
                done = due;
            }
            line("{}", command);
        }
        line("run {}", steps_ - done);
    }

    void note_differences(bool had_types) {
        Notes& notes = script_.job.notes;
        notes.insert(
            notes.begin(),
            fmt::format(
                "LAMMPS has soft contacts: they last {:.3g} and overlap by about {:g}% of the "
                "least diameter at the top speed, so paths will differ from carom's; the job "
                "takes {}",
                contact_time(), 100 * aimed_overlap,
                counted(static_cast<std::size_t>(steps_), "step")));
        if (laws_.any_friction())
            notes.emplace_back(
                "friction acts through a spring, so a gripping impact may give back some slip");
        if (laws_.any_rolling_friction())
            notes.emplace_back("rolling friction acts in impacts too, and not against twisting");
        const auto spread = [](const LammpsKind& kind) { return kind.heaviest / kind.lightest; };
        const double widest = spread(std::ranges::max(kinds_, {}, spread));
        if (laws_.any_inelastic() && widest > 1.01) {
            notes.push_back(
                fmt::format("masses differ within a type, so the logarithm of a "
                            "restitution may be off by {:.0f}%",
                            std::ceil(100 * (std::pow(widest, 0.25) - 1))));
        }
        if (had_types || kinds_.size() > 1)
            notes.emplace_back("the job's types stand for materials and ranges of mass");
        if (top_boundary_speed(start_) > 0)
            notes.emplace_back(
                "nothing stalls in LAMMPS: a sphere that is crushed is squeezed through");
        if (laws_.any_rolling_friction() &&
            std::ranges::any_of(start_.obstacles,
                                [](const Obstacle& o) { return o.spin != Vec3{0}; }))
            notes.emplace_back("rolling friction does not see an obstacle's spin");
        if (!start_.sensors.empty())
            notes.emplace_back("sensors are left out; they deflect nothing");
        if (start_.time != 0) notes.emplace_back("the job's clock starts at 0");
    }

    LammpsScript script_;
    Snapshot& start_;
    Space space_;
    ContactLaws laws_;
    double duration_;
    double diameter_ = 1;  // The least.
    double largest_radius_ = 1;
    double speed_ = 0;      // The top one.
    double frequency_ = 1;  // Of every spring with its masses, in radians.
    std::vector<LammpsKind> kinds_;
    std::size_t inlet_kinds_ = 0;  // They come last.
    std::int64_t steps_ = 0;
    std::int64_t interval_ = 1;  // Between frames.
    double timestep_ = 1;
};

void refuse(bool is_used, const std::string& path, std::string_view what) {
    if (is_used) throw cannot_export(path, what, fmt::format("remove {} from the scene", path));
}

}  // namespace

void refuse_what_lammps_lacks(const Scene& scene) {
    const auto refuse_laws = [](const auto& laws, const std::string& table) {
        refuse(laws.restitution_falloff > 0, table + ".restitution_falloff",
               "a restitution that falls with speed");
        refuse(laws.tangential_restitution > 0, table + ".tangential_restitution",
               "a tangential restitution");
        refuse(std::optional(laws.stick).value_or(false), table + ".stick", "spheres that stick");
    };
    for (std::size_t i = 0; i < scene.obstacles.size(); ++i) {
        const Obstacle& obstacle = scene.obstacles[i];
        if (is_gone(obstacle, scene.time)) continue;
        refuse(obstacle.shape == ObstacleShape::mesh, fmt::format("obstacle.{}", i), "a mesh");
        refuse(obstacle.shape == ObstacleShape::convex, fmt::format("obstacle.{}", i),
               "a convex hull");
    }
    refuse(scene.box.pressure.has_value(), "box.pressure", "a wall that holds a pressure");
    refuse(scene.box.temperature.has_value(), "box.temperature", "thermal walls");
    refuse(scene.box.target_size.value_or(scene.box.size) != scene.box.size, "box.target_size",
           "a piston");
    refuse_laws(scene.physics, "physics");
    for (std::size_t i = 0; i < scene.materials.size(); ++i)
        refuse_laws(scene.materials[i], fmt::format("material.{}", i));
    for (std::size_t i = 0; i < scene.pairs.size(); ++i)
        refuse_laws(scene.pairs[i], fmt::format("pair.{}", i));
}

LammpsJob lammps_job(Snapshot start, double duration) {
    return JobWriter(std::move(start), duration).write();
}

}  // namespace carom
