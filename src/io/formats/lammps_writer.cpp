#include <algorithm>

#include "io/formats/data_reader.hpp"
#include "io/formats/frame_writers.hpp"
#include "io/formats/marks.hpp"
#include "io/formats/row_writer.hpp"
#include "io/formats/written_columns.hpp"
#include "io/frame_box.hpp"
#include "model/space.hpp"

namespace carom {
namespace {

/// Whether LAMMPS can give the box as bounds and the three tilts xy, xz and yz.
bool is_restricted(const Mat3& edges) {
    return edges[0].y == 0 && edges[0].z == 0 && edges[1].z == 0 && edges[0].x > 0 &&
           edges[1].y > 0 && edges[2].z > 0;
}

/// LAMMPS refuses a box whose edges are left-handed. With two of them swapped it is the same box.
std::optional<Snapshot> made_right_handed(const Snapshot& snapshot, Notes& notes) {
    if (!snapshot.tilted_box) return std::nullopt;
    const Mat3& edges = *snapshot.tilted_box;
    if (dot(cross(edges[0], edges[1]), edges[2]) >= 0) return std::nullopt;
    notes.emplace_back("the box's first two edges are swapped, as LAMMPS needs them right-handed");
    Snapshot swapped = snapshot;
    swapped.tilted_box = Mat3{edges[1], edges[0], edges[2]};
    std::swap(swapped.box.periodic.x, swapped.box.periodic.y);
    for (Particle& sphere : swapped.spheres) std::swap(sphere.image.x, sphere.image.y);
    return swapped;
}

std::string dump_box(const Snapshot& snapshot) {
    const Mat3 edges = edges_of(snapshot);
    const Vec3 origin = snapshot.box.origin;
    const auto side = [&](int axis) { return snapshot.box.periodic[axis] ? "pp" : "ff"; };
    const bool is_general = !is_restricted(edges);
    const char* const kind = is_general ? "abc origin " : snapshot.tilted_box ? "xy xz yz " : "";
    std::string text =
        fmt::format("ITEM: BOX BOUNDS {}{} {} {}\n", kind, side(0), side(1), side(2));
    const Vec3 tilts{edges[1].x, edges[2].x, edges[2].y};
    for (int axis = 0; axis < 3; ++axis) {
        if (is_general) {
            text += fmt::format("{} {} {} {}\n", edges[axis].x, edges[axis].y, edges[axis].z,
                                origin[axis]);
            continue;
        }
        const Vec3 reach{edges[0][axis], edges[1][axis], edges[2][axis]};
        text += fmt::format("{} {}", origin[axis] + dot(min(reach, 0.0), Vec3{1}),
                            origin[axis] + dot(max(reach, 0.0), Vec3{1}));
        text += snapshot.tilted_box ? fmt::format(" {}\n", tilts[axis]) : "\n";
    }
    return text;
}

std::string data_title(const Snapshot& snapshot) {
    std::string title(own_data_title);
    if (snapshot.has_time) title += fmt::format(" at time {}", snapshot.time);
    if (const auto step = whole_step(snapshot)) title += fmt::format(" at step {}", *step);
    // For whoever writes the script that reads it.
    const auto side = [&](int axis) { return Space(snapshot).has_walls(axis) ? 'f' : 'p'; };
    if (snapshot.physics.dimensions == 2) title += ", dimension 2";
    return title + fmt::format(", boundary {} {} {}", side(0), side(1), side(2));
}

/// As comments, in pieces, since LAMMPS has no room for a long line here.
std::string data_marks(const Snapshot& snapshot, Notes& notes) {
    constexpr std::size_t piece = 200;
    MarksRoom room{.letters = 100'000, .also = {"time", "box.periodic"}};
    if (snapshot.physics.dimensions == 2) room.also.emplace_back("box.origin");
    const std::string marks = marks_of(snapshot, room, notes).substr(marks_prefix.size());
    std::string text = "\n";
    for (std::size_t at = 0; at == 0 || at < marks.size(); at += piece)
        text += fmt::format("# {}{}\n", marks_prefix, marks.substr(at, piece));
    return text;
}

/// LAMMPS loses such atoms, and stops.
bool has_centers_beyond_walls(const Snapshot& snapshot) {
    const Space space(snapshot);
    return !snapshot.tilted_box &&
           std::ranges::any_of(snapshot.spheres, [&](const Particle& sphere) {
               const glm::bvec3 walls{space.has_walls(0), space.has_walls(1), space.has_walls(2)};
               return any(walls && (lessThan(sphere.position, space.low) ||
                                    greaterThanEqual(sphere.position, space.high())));
           });
}

std::string data_box(const Snapshot& snapshot) {
    Mat3 edges = edges_of(snapshot);
    Vec3 origin = snapshot.box.origin;
    // LAMMPS wants discs at z = 0, in a box around that plane.
    if (snapshot.physics.dimensions == 2) {
        edges[2] = {0, 0, is_restricted(edges) ? edges[2].z : 1};
        origin.z = -edges[2].z / 2;
    }
    std::string text;
    for (int axis = 0; axis < 3; ++axis) {
        text += is_restricted(edges) ? fmt::format("{0} {1} {2}lo {2}hi\n", origin[axis],
                                                   origin[axis] + edges[axis][axis], "xyz"[axis])
                                     : fmt::format("{} {} {} {}vec\n", edges[axis].x, edges[axis].y,
                                                   edges[axis].z, "abc"[axis]);
    }
    if (!is_restricted(edges))
        return text + fmt::format("{} {} {} abc origin\n", origin.x, origin.y, origin.z);
    if (!snapshot.tilted_box) return text;
    return text + fmt::format("{} {} {} xy xz yz\n", edges[1].x, edges[2].x, edges[2].y);
}

/// Types as LAMMPS wants them: from 1, and few enough for its tables of pairs.
std::map<int, int> data_types(const std::vector<Particle>& spheres, Notes& notes) {
    std::map<int, int> types;
    for (const Particle& sphere : spheres) types.emplace(sphere.type, sphere.type);
    if (types.empty() || (types.begin()->first >= 1 && types.rbegin()->first <= 1000)) return types;
    notes.emplace_back("types are numbered afresh from 1, as LAMMPS needs");
    int next = 1;
    for (auto& [type, number] : types) number = next++;
    return types;
}

}  // namespace

void write_dump(const Snapshot& snapshot, std::size_t frame, SafeFile& file, Notes& notes) {
    if (const auto swapped = made_right_handed(snapshot, notes)) {
        write_dump(*swapped, frame, file, notes);
        return;
    }
    const bool has_materials = !snapshot.materials.empty();
    const WrittenColumns columns(snapshot);
    std::string names =
        "ITEM: ATOMS id type x y z vx vy vz radius mass omegax omegay omegaz ix iy iz";
    if (has_materials) names += " material_number";
    if (columns.elements) names += " element";
    for (const auto& extra : columns.extras) names += " " + extra.name;
    // A column's name is the only place in a dump that every reader passes over.
    const bool has_marks = needs_marks(snapshot);
    if (has_marks) names += " " + marks_of(snapshot, {room_after(names)}, notes);
    if (snapshot.has_time) file.write(fmt::format("ITEM: TIME\n{}\n", snapshot.time));
    file.write(fmt::format("ITEM: TIMESTEP\n{}\nITEM: NUMBER OF ATOMS\n{}\n{}{}\n",
                           whole_step(snapshot).value_or(frame), snapshot.spheres.size(),
                           dump_box(snapshot), names));
    RowWriter row(file);
    for (std::size_t i = 0; i < snapshot.spheres.size(); ++i) {
        const Particle& s = snapshot.spheres[i];
        row.add(s.id, s.type, s.position, s.velocity, s.radius, s.mass, s.spin, s.image);
        if (has_materials) row.add(s.material);
        if (columns.elements) row.add(columns.species(i));
        for (const auto& extra : columns.extras) row.add(extra.column->values[i]);
        if (has_marks) row.add(snapshot.physics.dimensions);
        row.end();
    }
}

void write_data(const Snapshot& snapshot, SafeFile& file, Notes& notes) {
    if (const auto swapped = made_right_handed(snapshot, notes)) {
        write_data(*swapped, file, notes);
        return;
    }
    const std::vector<Particle>& spheres = snapshot.spheres;
    const std::map<int, int> types = data_types(spheres, notes);
    const bool keeps_ids = std::ranges::all_of(spheres, [](const Particle& sphere) {
        return sphere.id >= 1 && sphere.id < std::numeric_limits<std::int32_t>::max();
    });
    if (!keeps_ids) notes.emplace_back("ids are numbered afresh from 1, as LAMMPS needs");
    if (snapshot.columns && !snapshot.columns->empty())
        notes.emplace_back(
            "a data file has no place for species and other columns, so they are left out");
    if (has_centers_beyond_walls(snapshot))
        notes.emplace_back(
            "some centres lie beyond the walls, where LAMMPS reads them only with shrink-wrapped "
            "or periodic boundaries");
    const auto id = [&](std::size_t i) {
        return keeps_ids ? spheres[i].id : static_cast<std::int64_t>(i + 1);
    };
    file.write(fmt::format("{}\n\n{} atoms\n{} atom types\n\n{}{}", data_title(snapshot),
                           spheres.size(), types.empty() ? 1 : types.rbegin()->second,
                           data_box(snapshot), data_marks(snapshot, notes)));
    if (spheres.empty()) return;

    RowWriter row(file);
    file.write("\nAtoms # sphere\n\n");
    for (std::size_t i = 0; i < spheres.size(); ++i) {
        const Particle& s = spheres[i];
        // LAMMPS weighs a disc as a ball too.
        row.add(id(i), types.at(s.type), 2 * s.radius, s.mass / ball_volume(s.radius, 3),
                s.position.x, s.position.y, snapshot.physics.dimensions == 2 ? 0 : s.position.z,
                s.image);
        if (s.material > 0) row.add(material_comment, s.material);
        row.end();
    }
    file.write("\nVelocities\n\n");
    for (std::size_t i = 0; i < spheres.size(); ++i) {
        row.add(id(i), spheres[i].velocity, spheres[i].spin);
        row.end();
    }
}

}  // namespace carom
