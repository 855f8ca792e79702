#include "io/mesh_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "geometry/facet.hpp"
#include "geometry/polygon.hpp"
#include "geometry/weld.hpp"
#include "io/file_names.hpp"
#include "io/line_reader.hpp"
#include "io/numbers.hpp"
#include "model/fixtures.hpp"
#include "model/schema.hpp"

namespace carom {
namespace {

constexpr std::size_t stl_header_size = 84;
constexpr std::size_t stl_record_size = 50;
constexpr std::size_t most_vertices = 3 * most_triangles;

std::string too_many_triangles() {
    return fmt::format("a mesh may have up to {} triangles, and this has more; export it coarser",
                       with_commas(most_triangles));
}

/// The words of a text, with their lines' numbers for errors.
class MeshText {
public:
    explicit MeshText(const std::filesystem::path& file) : lines_(file) {}

    /// Goes to the next line that has words.
    bool next_line() {
        const auto line = lines_.next_content();
        if (!line) lines_.require_whole();
        split_words(line ? line->substr(0, line->find('#')) : "", words_);
        next_ = 0;
        return line.has_value();
    }
    /// Empty at the end of the line, unless a backslash continues that.
    std::string_view word() {
        while (next_ + 1 == words_.size() && words_[next_] == "\\") next_line();
        return next_ < words_.size() ? words_[next_++] : "";
    }

    Vec3 point() {
        Vec3 point;
        for (int axis = 0; axis < 3; ++axis) {
            const std::string_view text = word();
            // Some programs write the decimal comma of their user's language.
            number_ = text;
            std::ranges::replace(number_, ',', '.');
            const std::optional<double> number = parse_amount(number_);
            if (text.empty()) throw error("a vertex needs three numbers; export the mesh again");
            if (!number) {
                throw error(
                    fmt::format("{} is no coordinate that can be used; export the mesh again",
                                in_quotes(text)));
            }
            point[axis] = *number;
        }
        return point;
    }

    void add_vertex(TriangleMesh& mesh) {
        if (mesh.vertices.size() == most_vertices) throw error(too_many_triangles());
        mesh.vertices.push_back(point());
    }

    void add_face(std::span<const std::uint32_t> corners, TriangleMesh& mesh) const {
        if (corners.size() < 3) throw error("a face needs three corners; export the mesh again");
        if (!geometry::add_polygon(corners, mesh)) {
            throw error(
                fmt::format("a face that is not convex may have up to {} corners; export "
                            "the mesh as triangles",
                            with_commas(geometry::most_concave_corners)));
        }
        if (mesh.triangles.size() > most_triangles) throw error(too_many_triangles());
    }

    [[nodiscard]] Error error(std::string_view message) const { return lines_.error(message); }

private:
    LineReader lines_;
    std::vector<std::string_view> words_;
    std::size_t next_ = 0;
    std::string number_;
};

TriangleMesh read_obj(const std::filesystem::path& file) {
    MeshText text(file);
    TriangleMesh mesh;
    std::vector<std::uint32_t> corners;
    while (text.next_line()) {
        const std::string statement = lowercase(text.word());
        if (statement == "v") text.add_vertex(mesh);
        if (statement == "surf")
            throw text.error("this is a free-form surface; export it as a mesh of polygons");
        if (statement != "f") continue;
        corners.clear();
        for (std::string_view word = text.word(); !word.empty(); word = text.word()) {
            // A corner is vertex/texture/normal. It counts from 1, or back from the last vertex.
            const std::int64_t count = std::ssize(mesh.vertices);
            const std::int64_t number = parse_integer(word.substr(0, word.find('/'))).value_or(0);
            if (number == 0 || std::abs(number) > count) {
                throw text.error(fmt::format(
                    "the corner {} is none of the {} vertices so far; export the mesh again",
                    in_quotes(word), with_commas(count)));
            }
            corners.push_back(static_cast<std::uint32_t>(number > 0 ? number - 1 : count + number));
        }
        text.add_face(corners, mesh);
    }
    return mesh;
}

TriangleMesh read_text_stl(const std::filesystem::path& file) {
    MeshText text(file);
    TriangleMesh mesh;
    std::vector<std::uint32_t> corners;
    bool is_in_solid = false;
    while (text.next_line()) {
        for (std::string_view typed = text.word(); !typed.empty(); typed = text.word()) {
            const std::string word = lowercase(typed);
            if (word.starts_with("solid") || word.starts_with("endsolid") || word == "end") {
                is_in_solid = word.starts_with("solid");
                break;  // Its name follows.
            }
            if (word == "vertex") {
                corners.push_back(static_cast<std::uint32_t>(mesh.vertices.size()));
                text.add_vertex(mesh);
            } else if (word == "endloop") {
                text.add_face(corners, mesh);
                corners.clear();
            } else if (word == "normal" || word == "color") {
                for (int skipped = 0; skipped < 3; ++skipped)
                    text.word();  // The corners alone count.
            } else if (word == "loop" && !corners.empty()) {
                throw text.error("the facet before this has no endloop; export the mesh again");
            } else if (word != "facet" && word != "outer" && word != "loop" && word != "endfacet") {
                throw text.error(fmt::format("{} is no word of an STL file; export the mesh again",
                                             in_quotes(typed)));
            }
        }
    }
    if (is_in_solid || !corners.empty())
        throw text.error("the file is cut short, before its endsolid; copy it again");
    return mesh;
}

std::uint32_t little_endian(const char* bytes) {
    std::uint32_t word = 0;
    for (int i = 4; i-- > 0;) word = word << 8U | static_cast<unsigned char>(bytes[i]);
    return word;
}

/// `source` is past the header, which has promised `count` triangles.
TriangleMesh read_binary_stl(ByteSource& source, std::uint32_t count, const std::string& name) {
    const auto error = [&](std::string_view message) {
        return Error{fmt::format("{}: {}", name, message)};
    };
    if (count > most_triangles) throw error(too_many_triangles());
    TriangleMesh mesh;
    std::array<char, stl_record_size> record{};
    // Programs that stream their triangles leave the count at 0. Others pad the file with zeros.
    for (std::size_t read = 0; source.read(record) == record.size(); ++read) {
        if (read == most_triangles) throw error(too_many_triangles());
        if (count > 0 && read >= count) {
            if (record == decltype(record){}) continue;
            throw error(fmt::format("it says that it has {}, but has more; export the mesh again",
                                    counted(count, "triangle")));
        }
        const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
        mesh.vertices.resize(first + 3);
        for (int i = 0; i < 9; ++i) {
            const double number = std::bit_cast<float>(little_endian(&record[12 + 4 * i]));
            if (!Range{}.holds(number)) {
                throw error(fmt::format("triangle {} has a coordinate of {}; export the mesh again",
                                        read + 1, number));
            }
            mesh.vertices[first + i / 3][i % 3] = number;
        }
        mesh.triangles.push_back({first, first + 1, first + 2});
    }
    if (mesh.triangles.size() < count || source.end() != ByteSource::End::whole) {
        throw error(fmt::format("the file is cut short after {} of its {}; copy it again",
                                with_commas(std::ssize(mesh.triangles)),
                                counted(count, "triangle")));
    }
    return mesh;
}

TriangleMesh read_stl(const std::filesystem::path& file) {
    ByteSource source(file);
    std::array<char, stl_header_size> bytes{};
    const std::string_view header(bytes.data(), source.read(bytes));
    // A binary file may start with "solid" too, but its count ends in a byte that text never has.
    const bool is_binary = header.size() == stl_header_size &&
                           static_cast<unsigned char>(header.back()) < '\t' &&
                           !header.starts_with("\xFF\xFE") && !header.starts_with("\xFE\xFF");
    const TriangleMesh loose =
        is_binary ? read_binary_stl(source, little_endian(&header[80]), file.string())
                  : read_text_stl(file);
    // STL repeats each corner for every triangle at it.
    return geometry::welded(loose, geometry::weld_tolerance(loose));
}

bool has_area(const TriangleMesh& mesh) {
    return std::ranges::any_of(mesh.triangles, [&](const auto& corners) {
        const auto [a, b, c] = corners;
        return geometry::Facet(mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]).normal !=
               Vec3{0};
    });
}

}  // namespace

bool is_mesh_file(const std::filesystem::path& file) {
    const std::string extension = unpacked_extension_of(file);
    return extension == ".stl" || extension == ".obj";
}

std::shared_ptr<const TriangleMesh> read_mesh(const std::filesystem::path& file) {
    const std::string name = file.string();
    if (!is_taken(file))
        throw Error(fmt::format("{}: there is no such file; check its name and folder", name));
    if (!is_mesh_file(file)) {
        throw Error(fmt::format(
            "{}: a mesh's name must end in .stl or .obj; export it as STL or OBJ", name));
    }
    TriangleMesh mesh = unpacked_extension_of(file) == ".obj" ? read_obj(file) : read_stl(file);
    if (!has_area(mesh))
        throw Error(fmt::format("{}: it has no faces; export it as a mesh of triangles", name));
    return std::make_shared<const TriangleMesh>(std::move(mesh));
}

void write_mesh(const TriangleMesh& mesh, SafeFile& file) {
    for (const Vec3& vertex : mesh.vertices)
        file.write(fmt::format("v {} {} {}\n", vertex.x, vertex.y, vertex.z));
    for (const auto& [a, b, c] : mesh.triangles)
        file.write(fmt::format("f {} {} {}\n", a + 1, b + 1, c + 1));
}

}  // namespace carom
