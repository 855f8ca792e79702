#include "io/formats/pvd_writer.hpp"

#include <fmt/format.h>

#include <fstream>

#include "carom/error.hpp"
#include "io/formats/raw_numbers.hpp"
#include "io/formats/vtk_writer.hpp"
#include "io/formats/xml_text.hpp"
#include "io/frame_box.hpp"
#include "model/fixtures.hpp"
#include "model/motion.hpp"
#include "model/schema.hpp"

namespace carom {
namespace {

constexpr std::string_view list_start =
    "<?xml version=\"1.0\"?>\n<VTKFile type=\"Collection\" version=\"1.0\">\n<Collection>\n";
constexpr std::string_view list_end = "</Collection>\n</VTKFile>\n";
constexpr std::string_view file_key = " file=\"";

/// NAME.frames, or NAME.frames-2 and so on.
std::string folder_name(const std::filesystem::path& list, int number) {
    return fmt::format("{}.frames{}", printable(list.stem().string(), 200),
                       number > 1 ? fmt::format("-{}", number) : "");
}

std::uint32_t checksum_of_box(const Snapshot& snapshot) {
    const Mat3 edges = edges_of(snapshot);
    const std::array parts{snapshot.box.origin + wall_displacement(snapshot), edges[0], edges[1],
                           edges[2]};
    return checksum_of(raw_bytes(std::span(parts)));
}

std::uint32_t checksum_of_obstacles(const Snapshot& snapshot) {
    const Scene scene{.obstacles = snapshot.obstacles};
    std::uint32_t checksum = 0;
    for (std::size_t entry = 0; entry < scene.obstacles.size(); ++entry) {
        if (is_gone(scene.obstacles[entry], snapshot.time)) continue;
        for (const Key& key : find_section("obstacle")->keys)
            checksum = checksum_of(key.get(scene, entry).text() + '\n', checksum);
    }
    return checksum;
}

}  // namespace

void PvdWriter::open(SafeFile& list) {
    for (int number = 1; folder_.empty(); ++number) {
        const std::string name = folder_name(list.name(), number);
        if (!is_taken(list.name().parent_path() / name)) folder_ = name;
    }
    list.set_trailer(list_end);
}

void PvdWriter::begin(SafeFile& list) const {
    const std::filesystem::path folder = list.name().parent_path() / folder_;
    std::error_code error;
    create_directory(folder, error);
    if (error) {
        throw Error(fmt::format("cannot make {}: {}; choose another name or folder",
                                folder.string(), lowercase(error.message())));
    }
    list.write(list_start);
}

void PvdWriter::write(const Snapshot& snapshot, std::uint64_t frame, SafeFile& list) {
    if (frame == 0) begin(list);
    std::string lines;
    const auto add = [&](int part, std::string_view name, std::uint64_t written_in,
                         auto write_part) {
        const std::string file = fmt::format("{}/{}_{:06}.vtp", folder_, name, written_in);
        lines += fmt::format("<DataSet timestep=\"{}\" part=\"{}\" name=\"{}\"{}{}\"/>\n",
                             snapshot.time, part, name, file_key, xml_text(file));
        if (written_in != frame) return;
        // A run that goes on after a kill meets its own half-written frame.
        const std::filesystem::path path = list.name().parent_path() / file;
        std::error_code ignored;
        remove(part_of(path), ignored);
        SafeFile output(path);
        write_part(snapshot, output);
        output.commit();
    };
    const auto last_change = [&](Lasting& lasting, std::uint32_t checksum) {
        if (frame == 0 || checksum != lasting.checksum) lasting = {frame, checksum};
        return lasting.frame;
    };
    add(0, "spheres", frame, write_vtp_spheres);
    add(1, "box", last_change(box_, checksum_of_box(snapshot)), write_vtp_box);
    const std::uint64_t obstacles = last_change(obstacles_, checksum_of_obstacles(snapshot));
    if (!snapshot.obstacles.empty()) add(2, "obstacles", obstacles, write_vtp_obstacles);
    list.write(lines);
}

std::vector<std::filesystem::path> PvdWriter::older_files(const std::filesystem::path& name) const {
    constexpr int most_folders = 100;
    std::vector<std::filesystem::path> files;
    std::ifstream list(name);
    for (std::string line; std::getline(list, line);) {
        const std::size_t key = line.find(file_key);
        const std::size_t slash = line.find('/', key);
        if (!line.starts_with("<DataSet ") || !line.ends_with(".vtp\"/>") ||
            slash == std::string::npos)
            continue;
        const std::size_t start = key + file_key.size();
        const std::filesystem::path file = line.substr(slash + 1, line.rfind('"') - slash - 1);
        for (int number = 1; number <= most_folders && !file.has_parent_path(); ++number) {
            const std::string folder = folder_name(name, number);
            if (folder == folder_ || xml_text(folder) != line.substr(start, slash - start))
                continue;
            files.push_back(name.parent_path() / folder / file);
            break;
        }
    }
    return files;
}

void PvdWriter::remove_files(const std::vector<std::filesystem::path>& files) {
    std::error_code ignored;
    for (const std::filesystem::path& file : files) remove(file, ignored);
    if (!files.empty()) remove(files.front().parent_path(), ignored);
}

}  // namespace carom
