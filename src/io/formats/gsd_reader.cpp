#include "io/formats/gsd_reader.hpp"

#include <fmt/format.h>

#include <glm/gtc/quaternion.hpp>
#include <nlohmann/json.hpp>

#include "io/file_names.hpp"
#include "io/formats/fields.hpp"
#include "io/formats/gsd_file.hpp"
#include "io/formats/marks.hpp"
#include "io/numbers.hpp"
#include "model/schema.hpp"

namespace carom {
namespace {

constexpr std::string_view logged_prefix = "log/particles/";
/// As many as a tensor has.
constexpr std::uint32_t widest_logged = 9;

/// Makes spheres of one frame's chunks. By the schema, a chunk that a frame lacks is the first
/// frame's if that has as many spheres, and otherwise has its default.
class GsdFrame {
public:
    GsdFrame(gsd::File& file, const gsd::File::Chunks& own, const gsd::File::Chunks& first,
             std::size_t number)
        : file_(file), own_(own), first_(first), number_(number) {
        const double count = numbers("particles/N", 1).value_or(std::vector{0.0})[0];
        if (!(count >= 0 && count <= most_spheres)) {
            throw file_.error(
                fmt::format("frame {} has {:.0f} spheres, and the limit is {}; split it", number_,
                            count, with_commas(most_spheres)));
        }
        count_ = static_cast<std::size_t>(count);
        if (count_ > 1 && !for_each_sphere("particles/position", 3))
            throw file_.error(fmt::format("frame {} has no positions; write them too", number_));
    }

    [[nodiscard]] std::size_t count() const { return count_; }

    ParticleFrame read(Notes& notes) {
        frame_.spheres.resize(count_);
        read_vectors("particles/position", &Particle::position);
        frame_.has_velocities = read_vectors("particles/velocity", &Particle::velocity);
        read_values("particles/image", 3, {-1e9, 1e9}, [](Particle& s, int axis, double value) {
            s.image[axis] = static_cast<int>(value);
        });
        read_values("particles/mass", 1, positive,
                    [](Particle& s, int, double value) { s.mass = value; });
        frame_.has_masses = frame_.has_radii = true;
        read_types_and_radii(notes);
        read_spins();
        read_ids(notes);
        read_columns();
        drop_columns_with_gaps(notes);
        read_box();
        if (const auto step = numbers("configuration/step", 1)) frame_.step = step->front();
        if (const auto time = numbers("log/carom/time", 1)) frame_.time = time->front();
        if (const gsd::Entry* marks = find("log/carom/marks")) {
            for (const std::string& word : file_.read_texts(*marks)) {
                if (are_marks(word)) read_marks(word, frame_);
            }
        }
        return std::move(frame_);
    }

private:
    static constexpr Range positive{least_magnitude, greatest_magnitude};

    [[nodiscard]] const gsd::Entry* find(std::string_view name) const {
        for (const gsd::File::Chunks* chunks : {&own_, &first_}) {
            if (const auto found = chunks->find(name); found != chunks->end())
                return &found->second;
        }
        return nullptr;
    }

    [[nodiscard]] Error wrong_shape(std::string_view name) const {
        return file_.damaged(fmt::format("{} has the wrong shape in frame {}", name, number_));
    }

    const gsd::Entry* for_each_sphere(std::string_view name, std::uint32_t columns) {
        const gsd::Entry* chunk = find(name);
        if (!chunk || count_ == 0 || (chunk->rows != count_ && !own_.contains(name)))
            return nullptr;
        if (chunk->rows != count_ || chunk->columns != columns) throw wrong_shape(name);
        return chunk;
    }

    std::optional<std::vector<double>> numbers(std::string_view name, std::size_t count) {
        const gsd::Entry* chunk = find(name);
        if (!chunk || chunk->rows == 0) return std::nullopt;
        if (chunk->rows * chunk->columns != count) throw wrong_shape(name);
        std::vector<double> values;
        file_.read(*chunk, [&](std::size_t, int, double value) { values.push_back(value); });
        if (!std::ranges::all_of(values, [](double value) { return Range{}.holds(value); }))
            throw file_.damaged(fmt::format("{} is out of range in frame {}", name, number_));
        return values;
    }

    template <class Set>
    bool read_values(std::string_view name, std::uint32_t columns, Range range, Set set) {
        const gsd::Entry* chunk = for_each_sphere(name, columns);
        if (!chunk) return false;
        if (const auto known = std::ranges::find(frame_.column_names, name);
            known == frame_.column_names.end())
            frame_.column_names.emplace_back(name);
        file_.read(*chunk, [&](std::size_t row, int column, double value) {
            if (!range.holds(value)) {
                throw file_.error(
                    fmt::format("in frame {}, {} of particle {} is {:g}; make it from {:g} to {:g}",
                                number_, name, row, value, range.least, range.greatest));
            }
            set(frame_.spheres[row], column, value);
        });
        return true;
    }

    bool read_vectors(std::string_view name, Vec3 Particle::*member) {
        return read_values(name, 3, {},
                           [&](Particle& s, int axis, double value) { (s.*member)[axis] = value; });
    }

    [[nodiscard]] std::size_t row_of(const Particle& sphere) const {
        return static_cast<std::size_t>(&sphere - frame_.spheres.data());
    }

    std::vector<std::string> texts(std::string_view name) {
        const gsd::Entry* chunk = find(name);
        return chunk ? file_.read_texts(*chunk) : std::vector<std::string>{};
    }

    /// Hard-particle Monte Carlo gives the diameter of each type as a shape.
    std::vector<double> radii_of_types(std::size_t types) {
        std::vector<double> radii(types);
        const std::vector<std::string> shapes = texts("particles/type_shapes");
        for (std::size_t type = 0; type < std::min(types, shapes.size()); ++type) {
            const auto shape = nlohmann::json::parse(shapes[type], nullptr, false);
            const auto diameter = shape.find("diameter");
            if (diameter != shape.end() && diameter->is_number() &&
                positive.holds(diameter->get<double>()))
                radii[type] = diameter->get<double>() / 2;
        }
        return radii;
    }

    void read_types_and_radii(Notes& notes) {
        std::vector<std::string> names = texts("particles/types");
        if (names.empty()) names.emplace_back("A");
        std::vector<std::size_t> types(count_);
        read_values("particles/typeid", 1, {0, static_cast<double>(names.size() - 1)},
                    [&](Particle& s, int, double value) {
                        types[row_of(s)] = static_cast<std::size_t>(value);
                    });

        const auto is_number = [](const std::string& name) {
            const auto number = parse_integer(name);
            return number && std::abs(*number) <= std::numeric_limits<int>::max();
        };
        const bool are_numbers = std::ranges::all_of(names, is_number);
        std::vector<int> type_numbers;
        for (const std::string& name : names) {
            type_numbers.push_back(static_cast<int>(are_numbers ? *parse_integer(name)
                                                                : std::ssize(type_numbers) + 1));
            if (!are_numbers) frame_.type_numbers[column_name(name)] = type_numbers.back();
        }
        frame_.species_are_labels = true;

        const std::vector<double> radii = radii_of_types(names.size());
        bool is_assumed = false;
        for (Particle& sphere : frame_.spheres) {
            const std::size_t type = types[row_of(sphere)];
            sphere.type = type_numbers[type];
            sphere.radius = radii[type] > 0 ? radii[type] : 0.5;
            is_assumed = is_assumed || radii[type] == 0;
        }
        if (!read_values("particles/diameter", 1, positive,
                         [](Particle& s, int, double value) { s.radius = value / 2; }) &&
            is_assumed)
            notes.push_back(
                file_.note("it has no diameters, which in GSD means 1; set "
                           "import.radii or import.radius_scale to change that"));
    }

    /// `angmom` is twice the product of the orientation and the angular momentum in the body's
    /// frame.
    void read_spins() {
        if (!for_each_sphere("particles/angmom", 4)) return;
        const auto quaternions = [&](std::string_view name, Quat usual) {
            std::vector<Quat> all(count_, usual);
            read_values(name, 4, {}, [&](Particle& s, int part, double value) {
                Quat& q = all[row_of(s)];
                *std::array{&q.w, &q.x, &q.y, &q.z}[part] = value;
            });
            return all;
        };
        const std::vector<Quat> turns = quaternions("particles/orientation", {1, 0, 0, 0});
        const std::vector<Quat> momenta = quaternions("particles/angmom", {0, 0, 0, 0});
        read_values("particles/moment_inertia", 3, {0, greatest_magnitude},
                    [&](Particle& s, int axis, double inertia) {
                        const Quat turn = turns[row_of(s)];
                        const Quat own = conjugate(turn) * momenta[row_of(s)];
                        if (inertia >= least_magnitude)
                            s.spin[axis] = Vec3{own.x, own.y, own.z}[axis] / (2 * inertia);
                        if (axis == 2) s.spin = turn * s.spin;
                    });
    }

    void read_ids(Notes& notes) {
        std::vector<std::int64_t> ids;
        if (is_logged("id"))
            read_values("log/particles/id", 1, {0, 1e15}, [&](Particle& s, int, double value) {
                ids.push_back(s.id = static_cast<std::int64_t>(value));
            });
        if (is_logged("material_number"))
            read_values(
                "log/particles/material_number", 1, {0, 1e9},
                [](Particle& s, int, double value) { s.material = static_cast<int>(value); });
        std::ranges::sort(ids);
        const bool repeats = std::ranges::adjacent_find(ids) != ids.end();
        if (repeats)
            notes.push_back(file_.note("its ids repeat, so the spheres are numbered afresh"));
        if (!ids.empty() && !repeats) return;
        for (Particle& sphere : frame_.spheres)
            sphere.id = static_cast<std::int64_t>(row_of(sphere)) + 1;
    }

    /// A program that has added or removed spheres may have passed the log on as it was.
    [[nodiscard]] bool is_logged(std::string_view name) const {
        const gsd::Entry* chunk = find(fmt::format("{}{}", logged_prefix, name));
        return chunk && chunk->rows == count_ && chunk->columns == 1;
    }

    void read_columns() {
        gsd::File::Chunks all = own_;
        all.insert(first_.begin(), first_.end());
        for (const auto& [path, chunk] : all) {
            if (!path.starts_with(logged_prefix) && path != "particles/charge") continue;
            const std::string name = column_name(path.substr(path.rfind('/') + 1));
            const std::size_t first = frame_.columns.size();
            if (chunk.rows != count_ || chunk.columns > widest_logged || first >= most_columns ||
                name == "id" || name == "material_number" ||
                std::ranges::count(frame_.columns, name, &Column::name) > 0)
                continue;
            frame_.column_names.push_back(column_name(path));
            for (std::uint32_t part = 0; part < chunk.columns; ++part)
                frame_.columns.push_back(
                    {chunk.columns == 1 ? name : fmt::format("{}_{}", name, part),
                     std::vector<double>(count_)});
            file_.read(chunk, [&](std::size_t row, int part, double value) {
                frame_.columns[first + part].values[row] = value;
            });
        }
    }

    /// As in a text file. carom itself fills a column with NaN in the frames that lack it, which
    /// needs no note.
    void drop_columns_with_gaps(Notes& notes) {
        std::erase_if(frame_.columns, [&](const Column& column) {
            const auto is_sound = [](double value) { return Range{}.holds(value); };
            if (std::ranges::all_of(column.values, is_sound)) return false;
            if (std::ranges::any_of(column.values, is_sound)) {
                notes.push_back(file_.note(fmt::format(
                    "the column {} is left out, because some spheres have no number in it",
                    in_quotes(column.name))));
            }
            return true;
        });
    }

    /// The schema's box is centred on 0 and periodic. carom logs where its own lies, which holds
    /// unless another program has resized it since.
    void read_box() {
        const std::vector<double> box =
            numbers("configuration/box", 6).value_or(std::vector<double>{1, 1, 1, 0, 0, 0});
        const auto stated = numbers("configuration/dimensions", 1);
        const bool is_flat = (stated && stated->front() == 2) || box[2] == 0;
        frame_.dimensions = is_flat ? 2 : 3;
        const double depth = is_flat ? 1 : box[2];
        Mat3 edges{box[0],
                   0,
                   0,
                   box[3] * box[1],
                   box[1],
                   0,
                   is_flat ? 0 : box[4] * depth,
                   is_flat ? 0 : box[5] * depth,
                   depth};
        Vec3 origin = edges * Vec3{-0.5};
        frame_.periodic = glm::bvec3{true, true, !is_flat};

        const auto own = numbers("log/carom/box", 9);
        const auto is_same = [&](int axis) {
            return std::abs((*own)[3 + axis] - box[axis]) <= 1e-6 * box[axis];
        };
        if (own && is_same(0) && is_same(1) && (is_flat || is_same(2))) {
            for (int axis = 0; axis < 3; ++axis) {
                origin[axis] = (*own)[axis];
                edges[axis][axis] = (*own)[3 + axis];
                (*frame_.periodic)[axis] = (*own)[6 + axis] != 0;
            }
            const Vec3 center = origin + edges * Vec3{0.5};
            for (Particle& sphere : frame_.spheres) sphere.position += center;
        }
        frame_.lattice = edges;
        frame_.origin = origin;
    }

    gsd::File& file_;
    const gsd::File::Chunks& own_;
    const gsd::File::Chunks& first_;
    std::size_t number_;
    std::size_t count_ = 0;
    ParticleFrame frame_;
};

class GsdReader final : public FormatReader {
public:
    explicit GsdReader(const std::filesystem::path& file) : file_(file) {}

    [[nodiscard]] std::string_view name() const override { return "gsd"; }

    std::optional<std::size_t> scan(LineReader& /*reader*/, std::size_t frame,
                                    Notes& notes) override {
        std::uint64_t entry = starts_.at(frame);
        const auto chunks = file_.frame_at(entry);
        if (!chunks) return std::nullopt;
        if (!file_.holds(*chunks)) {
            if (frame == 0) throw file_.damaged("it is cut short within its first frame");
            notes.push_back(file_.note(fmt::format(
                "the file is cut short, so frame {} and any after it were dropped", frame)));
            return std::nullopt;
        }
        if (frame == 0) first_ = *chunks;
        const std::size_t count = GsdFrame(file_, *chunks, first_, frame).count();
        starts_.push_back(entry);
        return count;
    }

    ParticleFrame read(LineReader& reader, std::size_t frame, std::size_t /*count*/,
                       Notes& notes) override {
        std::uint64_t entry = starts_.at(frame);
        const auto chunks = file_.frame_at(entry);
        if (!chunks || !file_.holds(*chunks)) throw changed_file(reader);
        return GsdFrame(file_, *chunks, first_, frame).read(notes);
    }

private:
    gsd::File file_;
    gsd::File::Chunks first_;
    std::vector<std::uint64_t> starts_{0};  // Of each frame, in the index.
};

}  // namespace

bool is_gsd_file(const std::filesystem::path& file) {
    std::array<char, sizeof gsd::magic> start{};
    ByteSource(file).read(start);
    return std::bit_cast<std::uint64_t>(start) == gsd::magic || extension_of(file) == ".gsd";
}

std::unique_ptr<FormatReader> make_gsd_reader(const std::filesystem::path& file) {
    return std::make_unique<GsdReader>(file);
}

}  // namespace carom
