#include "io/formats/vtk_writer.hpp"

#include <fmt/format.h>

#include <glm/gtc/quaternion.hpp>
#include <numeric>

#include "geometry/tessellation.hpp"
#include "io/formats/raw_numbers.hpp"
#include "io/formats/written_columns.hpp"
#include "io/formats/xml_text.hpp"
#include "io/frame_box.hpp"
#include "model/fixtures.hpp"
#include "model/motion.hpp"

namespace carom {
namespace {

/// A file of one piece: XML that describes the arrays, and then their bytes.
class PolyData {
public:
    enum Part : std::uint8_t { field_data, point_data, cell_data, points, cells };

    template <class Number>
    void add(Part part, std::string_view name, const std::vector<Number>& numbers,
             std::size_t components = 1) {
        xml_[part] += fmt::format(
            "<DataArray type=\"{}{}\" Name=\"{}\" NumberOfComponents=\"{}\" NumberOfTuples=\"{}\" "
            "format=\"appended\" offset=\"{}\"/>\n",
            std::is_integral_v<Number> ? "Int" : "Float", 8 * sizeof(Number), xml_text(name),
            components, numbers.size() / components, offset_);
        const std::uint64_t size = numbers.size() * sizeof(Number);
        arrays_.emplace_back(raw_bytes(std::span(&size, 1))) += raw_bytes(std::span(numbers));
        offset_ += arrays_.back().size();
    }

    /// `kind` is Verts, Lines or Polys, each of which has so many of the `corners`.
    void write(const std::vector<double>& coordinates, std::string_view kind,
               const std::vector<std::int64_t>& corners, std::int64_t corners_of_a_cell,
               SafeFile& file) {
        std::vector<std::int64_t> ends;
        for (std::int64_t end = corners_of_a_cell; end <= std::ssize(corners);
             end += corners_of_a_cell)
            ends.push_back(end);
        add(points, "position", coordinates, 3);
        add(cells, "connectivity", corners);
        add(cells, "offsets", ends);
        file.write(
            fmt::format("<?xml version=\"1.0\"?>\n"
                        "<VTKFile type=\"PolyData\" version=\"1.0\" byte_order=\"LittleEndian\" "
                        "header_type=\"UInt64\">\n"
                        "<PolyData>\n<FieldData>\n{0}</FieldData>\n"
                        "<Piece NumberOfPoints=\"{1}\" NumberOf{2}=\"{3}\">\n"
                        "<PointData>\n{4}</PointData>\n<CellData>\n{5}</CellData>\n"
                        "<Points>\n{6}</Points>\n<{2}>\n{7}</{2}>\n"
                        "</Piece>\n</PolyData>\n<AppendedData encoding=\"raw\">\n_",
                        xml_[field_data], coordinates.size() / 3, kind, ends.size(),
                        xml_[point_data], xml_[cell_data], xml_[points], xml_[cells]));
        for (const std::string& bytes : arrays_) file.write(bytes);
        file.write("\n</AppendedData>\n</VTKFile>\n");
    }

private:
    std::array<std::string, cells + 1> xml_;
    std::vector<std::string> arrays_;
    std::uint64_t offset_ = 0;
};

/// In 2D, a box or a hull may be flat, and discs meet its shadow. It becomes a thin slab of that.
Obstacle as_shown(const Obstacle& obstacle, const Space& space) {
    if (space.dimensions == 3 || (!obstacle.size && obstacle.points.empty())) return obstacle;
    std::vector<Vec3> points = obstacle.points;
    for (int corner = 0; obstacle.size && corner < 8; ++corner)
        points.push_back(*obstacle.size * (Vec3{corner & 1, (corner >> 1) & 1, corner >> 2} - 0.5));
    const Vec3 center = obstacle.center.value_or(Vec3{0});
    Obstacle slab{.shape = ObstacleShape::convex,
                  .center = Vec3{center.x, center.y, space.center().z}};
    for (const Vec3& point : points) {
        const Vec3 turned = quaternion_of(obstacle.rotation) * point;
        for (const double side : {-0.005, 0.005})
            slab.points.emplace_back(turned.x, turned.y, side * space.narrowest_side());
    }
    return slab;
}

}  // namespace

void write_vtp_spheres(const Snapshot& snapshot, SafeFile& file) {
    const std::span spheres = snapshot.spheres;
    const Mat3 edges = edges_of(snapshot);
    PolyData data;
    using enum PolyData::Part;
    if (snapshot.has_time) data.add(field_data, "TimeValue", std::vector{snapshot.time});
    data.add(field_data, "box_origin",
             numbers_of<double>(std::array{snapshot.box.origin}, std::identity{}), 3);
    data.add(field_data, "box_edges",
             numbers_of<double>(std::array{edges[0], edges[1], edges[2]}, std::identity{}), 3);
    data.add(field_data, "periodic",
             numbers_of<std::int32_t>(std::array{snapshot.box.periodic}, std::identity{}), 3);
    data.add(field_data, "dimensions", std::vector<std::int32_t>{snapshot.physics.dimensions});

    data.add(point_data, "radius", numbers_of<double>(spheres, &Particle::radius));
    data.add(point_data, "mass", numbers_of<double>(spheres, &Particle::mass));
    data.add(point_data, "velocity", numbers_of<double>(spheres, &Particle::velocity), 3);
    data.add(point_data, "spin", numbers_of<double>(spheres, &Particle::spin), 3);
    data.add(point_data, "id", numbers_of<std::int64_t>(spheres, &Particle::id));
    data.add(point_data, "type", numbers_of<std::int32_t>(spheres, &Particle::type));
    data.add(point_data, "image", numbers_of<std::int32_t>(spheres, &Particle::image), 3);
    if (!snapshot.materials.empty())
        data.add(point_data, "material_number",
                 numbers_of<std::int32_t>(spheres, &Particle::material));
    const WrittenColumns columns(snapshot);
    if (columns.elements) data.add(point_data, columns.elements->name, columns.elements->values);
    for (const auto& extra : columns.extras) data.add(point_data, extra.name, extra.column->values);

    std::vector<std::int64_t> each(spheres.size());
    std::iota(each.begin(), each.end(), 0);
    data.write(numbers_of<double>(spheres, &Particle::position), "Verts", each, 1, file);
}

void write_vtp_box(const Snapshot& snapshot, SafeFile& file) {
    const int dimensions = snapshot.physics.dimensions;
    std::vector<Vec3> corners;
    std::vector<std::int64_t> ends;
    for (int corner = 0; corner < 1 << dimensions; ++corner) {
        const Vec3 shares{corner & 1, (corner >> 1) & 1, dimensions == 2 ? 0.5 : corner >> 2};
        corners.push_back(snapshot.box.origin + wall_displacement(snapshot) +
                          edges_of(snapshot) * shares);
        for (int axis = 0; axis < dimensions; ++axis) {
            if ((corner & 1 << axis) == 0) ends.insert(ends.end(), {corner, corner | 1 << axis});
        }
    }
    PolyData().write(numbers_of<double>(corners, std::identity{}), "Lines", ends, 2, file);
}

void write_vtp_obstacles(const Snapshot& snapshot, SafeFile& file) {
    std::vector<Vec3> vertices;
    std::vector<std::int64_t> corners;
    std::vector<std::int32_t> owners;
    for (std::size_t number = 0; number < snapshot.obstacles.size(); ++number) {
        if (is_gone(snapshot.obstacles[number], snapshot.time)) continue;
        const Obstacle obstacle = as_shown(snapshot.obstacles[number], Space(snapshot));
        const TriangleMesh mesh = triangles_of(obstacle);
        for (const auto& triangle : mesh.triangles) {
            for (const std::uint32_t corner : triangle)
                corners.push_back(std::ssize(vertices) + corner);
            owners.push_back(static_cast<std::int32_t>(number));
        }
        const Quat turn = quaternion_of(obstacle.rotation);
        for (const Vec3& vertex : mesh.vertices)
            vertices.push_back(obstacle.center.value_or(Vec3{0}) + turn * vertex);
    }
    PolyData data;
    data.add(PolyData::cell_data, "obstacle", owners);
    data.write(numbers_of<double>(vertices, std::identity{}), "Polys", corners, 3, file);
}

}  // namespace carom
