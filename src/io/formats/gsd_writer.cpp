#include "io/formats/gsd_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "carom/error.hpp"
#include "io/formats/frame_writers.hpp"
#include "io/formats/gsd_layout.hpp"
#include "io/formats/marks.hpp"
#include "io/formats/raw_numbers.hpp"
#include "io/formats/written_columns.hpp"
#include "io/frame_box.hpp"

namespace carom {
namespace {

/// In the order in which a frame writes them. The extra columns follow.
constexpr auto chunk_names = std::to_array<std::string_view>(
    {"configuration/step", "configuration/dimensions", "configuration/box", "particles/N",
     "particles/types", "particles/typeid", "particles/position", "particles/image",
     "particles/velocity", "particles/diameter", "particles/mass", "particles/moment_inertia",
     "particles/angmom", "log/particles/id", "log/particles/material_number", "log/carom/box",
     "log/carom/marks", "log/carom/time"});
constexpr std::uint64_t first_index_room = 128;
constexpr std::size_t gsd_marks_room = 100'000;

/// Appends the chunks of one frame, and collects their entries.
class ChunkWriter {
public:
    ChunkWriter(SafeFile& file, std::uint64_t frame) : file_(file), frame_(frame) {}

    template <class Number>
    void add(std::size_t name, const std::vector<Number>& numbers, std::size_t columns = 1) {
        const gsd::Entry entry{frame_,
                               numbers.size() / columns,
                               file_.size(),
                               static_cast<std::uint32_t>(columns),
                               static_cast<std::uint16_t>(name),
                               gsd::type_of<Number>()};
        entries += raw_bytes(std::span(&entry, 1));
        file_.write(raw_bytes(std::span(numbers)));
    }
    template <class Number>
    void add(std::string_view name, const std::vector<Number>& numbers, std::size_t columns = 1) {
        add(static_cast<std::size_t>(std::ranges::find(chunk_names, name) - chunk_names.begin()),
            numbers, columns);
    }

    /// The schema's numbers are floats.
    void add_floats(std::string_view name, const std::vector<double>& numbers,
                    std::size_t columns = 1, bool must_be_normal = false) {
        std::vector<float> floats;
        floats.reserve(numbers.size());
        for (const double number : numbers) {
            if (std::abs(number) > std::numeric_limits<float>::max() ||
                (must_be_normal && number < std::numeric_limits<float>::min())) {
                throw Error(
                    fmt::format("cannot write {}: {} would be {:g}, which GSD's floats cannot "
                                "hold; use other units, or save as .xyz",
                                file_.name().string(), name, number));
            }
            floats.push_back(static_cast<float>(number));
        }
        add(name, floats, columns);
    }

    std::string entries;

private:
    SafeFile& file_;
    std::uint64_t frame_;
};

/// Lengths, and tilts over them.
std::vector<double> schema_box(const Snapshot& snapshot, const SafeFile& file) {
    const Mat3 e = edges_of(snapshot);
    if (e[0].y != 0 || e[0].z != 0 || e[1].z != 0 || std::min({e[0].x, e[1].y, e[2].z}) <= 0) {
        throw Error(
            fmt::format("cannot write {}: GSD's box has its first edge along x and its second in "
                        "the x-y plane, and this one has not; save it as .xyz",
                        file.name().string()));
    }
    return {e[0].x,          e[1].y,          snapshot.physics.dimensions == 2 ? 0 : e[2].z,
            e[1].x / e[1].y, e[2].x / e[2].z, e[2].y / e[2].z};
}

/// HOOMD-blue refuses a position outside its box, even by rounding.
void add_places(const Snapshot& snapshot, ChunkWriter& chunks) {
    const Space space(snapshot);
    const Vec3 center = snapshot.box.origin + edges_of(snapshot) * Vec3{0.5};
    std::vector<double> positions;
    std::vector<std::int32_t> images;
    for (Particle sphere : snapshot.spheres) {
        if (!snapshot.tilted_box) sphere.image += space.wrap(sphere.position);
        for (int axis = 0; axis < 3; ++axis) {
            const double half = space.size[axis] / 2;
            const double place = axis < space.dimensions ? sphere.position[axis] - center[axis] : 0;
            const bool is_inside = !snapshot.tilted_box && std::abs(place) <= half * (1 + 1e-12);
            const double farthest = half * (1 - 0x1p-22);
            positions.push_back(is_inside ? std::clamp(place, -farthest, farthest) : place);
            images.push_back(sphere.image[axis]);
        }
    }
    chunks.add_floats("particles/position", positions, 3);
    chunks.add("particles/image", images, 3);
}

void add_motion_and_matter(std::span<const Particle> spheres, ChunkWriter& chunks) {
    const auto inertia = [](const Particle& s) { return 0.4 * s.mass * s.radius * s.radius; };
    chunks.add_floats("particles/velocity", numbers_of<double>(spheres, &Particle::velocity), 3);
    chunks.add_floats("particles/diameter",
                      numbers_of<double>(spheres, [](const Particle& s) { return 2 * s.radius; }),
                      1, true);
    chunks.add_floats("particles/mass", numbers_of<double>(spheres, &Particle::mass), 1, true);
    chunks.add_floats(
        "particles/moment_inertia",
        numbers_of<double>(spheres, [&](const Particle& s) { return Vec3{inertia(s)}; }), 3, true);
    // With the default orientation, this quaternion is twice the angular momentum.
    chunks.add_floats("particles/angmom",
                      numbers_of<double>(spheres,
                                         [&](const Particle& s) {
                                             return glm::dvec4{0, 2 * inertia(s) * s.spin};
                                         }),
                      4);
}

/// A type keeps its number in the file from frame to frame.
void add_types(std::span<const Particle> spheres, std::vector<int>& types, ChunkWriter& chunks) {
    std::map<int, std::uint32_t> numbers;
    for (const int type : types) numbers.emplace(type, numbers.size());
    std::set<int> present;
    for (const Particle& sphere : spheres) present.insert(sphere.type);
    if (present.empty() && types.empty()) present.insert(1);
    for (const int type : present) {
        if (numbers.emplace(type, numbers.size()).second) types.push_back(type);
    }
    constexpr std::size_t width = 12;  // Any int, and a 0.
    std::vector<std::int8_t> names(types.size() * width);
    for (std::size_t i = 0; i < types.size(); ++i)
        std::ranges::copy(std::to_string(types[i]), &names[i * width]);
    chunks.add("particles/types", names, width);
    chunks.add("particles/typeid", numbers_of<std::uint32_t>(spheres, [&](const Particle& s) {
                   return numbers[s.type];
               }));
}

/// What the schema has no place for. The gsd package needs each logged name in the first frame.
void add_log(const Snapshot& snapshot, ChunkWriter& chunks, Notes& notes) {
    chunks.add("log/particles/id", numbers_of<std::int64_t>(snapshot.spheres, &Particle::id));
    chunks.add("log/particles/material_number",
               numbers_of<std::int32_t>(snapshot.spheres, &Particle::material));
    const Mat3 e = edges_of(snapshot);
    const std::array rows{snapshot.box.origin, Vec3{e[0].x, e[1].y, e[2].z},
                          Vec3(snapshot.box.periodic)};
    chunks.add("log/carom/box", numbers_of<double>(rows, std::identity{}), 3);
    const std::string marks = marks_of(snapshot, {gsd_marks_room}, notes);
    chunks.add("log/carom/marks", std::vector<std::uint8_t>(marks.begin(), marks.end()));
    chunks.add("log/carom/time", std::vector(snapshot.has_time ? 1 : 0, snapshot.time));
}

}  // namespace

void GsdWriter::begin(const Snapshot& snapshot, SafeFile& file, Notes& notes) {
    std::string names;
    for (const std::string_view name : chunk_names) (names += name) += '\0';
    const WrittenColumns columns(snapshot);
    for (const auto& extra : columns.extras) {
        columns_.push_back(extra.name);
        (names += "log/particles/" + extra.name) += '\0';
    }
    name_blocks_ = names.size() / gsd::name_block + 1;
    names.resize(name_blocks_ * gsd::name_block);
    file.reserve(sizeof(gsd::Header));
    file.write(names);
    notes.emplace_back(
        "GSD holds floats, which keep about 7 digits; .xyz and .carom keep them all");
    if (columns.elements) notes.emplace_back("species are left out; an .xyz file keeps them");
}

void GsdWriter::write(const Snapshot& snapshot, std::uint64_t frame, SafeFile& file, Notes& notes) {
    if (name_blocks_ == 0) begin(snapshot, file, notes);
    ChunkWriter chunks(file, frame);
    const auto step = whole_step(snapshot);
    chunks.add("configuration/step", std::vector{step ? static_cast<std::uint64_t>(*step) : frame});
    chunks.add("configuration/dimensions",
               std::vector{static_cast<std::uint8_t>(snapshot.physics.dimensions)});
    chunks.add_floats("configuration/box", schema_box(snapshot, file));
    chunks.add("particles/N", std::vector{static_cast<std::uint32_t>(snapshot.spheres.size())});
    add_types(snapshot.spheres, types_, chunks);
    add_places(snapshot, chunks);
    add_motion_and_matter(snapshot.spheres, chunks);
    add_log(snapshot, chunks, notes);

    const WrittenColumns columns(snapshot);
    for (std::size_t i = 0; i < columns_.size(); ++i) {
        const auto extra =
            std::ranges::find(columns.extras, columns_[i], &WrittenColumns::Extra::name);
        chunks.add(chunk_names.size() + i,
                   extra != columns.extras.end()
                       ? extra->column->values
                       : std::vector(snapshot.spheres.size(), std::nan("")));
    }
    for (const auto& extra : columns.extras) {
        if (std::ranges::count(columns_, extra.name) == 0)
            notes.push_back(fmt::format("the column {} is left out, since the first frame lacks it",
                                        in_quotes(extra.name)));
    }
    add_to_index(std::move(chunks.entries), file);
}

/// A full index is copied to a new one of twice the room, at the file's end.
void GsdWriter::add_to_index(std::string entries, SafeFile& file) {
    const std::uint64_t total = entries_ + entries.size() / sizeof(gsd::Entry);
    const bool moves = total > index_room_;
    if (moves) {
        entries.insert(0, file.read_back(index_place_, entries_ * sizeof(gsd::Entry)));
        entries_ = 0;
        index_room_ = std::max(first_index_room, 2 * total);
        // Readers map the index into memory.
        file.write(std::string(-file.size() % alignof(std::uint64_t), '\0'));
        index_place_ = file.size();
        file.reserve(index_room_ * sizeof(gsd::Entry));
    }
    file.end_frame();
    file.fill_in(index_place_ + entries_ * sizeof(gsd::Entry), entries);
    entries_ = total;
    if (moves) write_header(file);
}

void GsdWriter::write_header(SafeFile& file) const {
    const gsd::Header header{.index_place = index_place_,
                             .index_room = index_room_,
                             .names_place = sizeof(gsd::Header),
                             .name_blocks = name_blocks_};
    file.fill_in(0, raw_bytes(std::span(&header, 1)));
}

void GsdWriter::take_up(SafeFile& file) const {
    if (entries_ == 0 || entries_ > index_room_ || index_room_ > file.size()) return;
    write_header(file);
    file.fill_in(index_place_ + entries_ * sizeof(gsd::Entry),
                 std::string((index_room_ - entries_) * sizeof(gsd::Entry), '\0'));
}

}  // namespace carom
