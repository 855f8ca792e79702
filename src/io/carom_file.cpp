#include "io/carom_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include "base/archive.hpp"
#include "base/utf8.hpp"
#include "carom/version.hpp"
#include "io/meshes.hpp"
#include "io/scene_reader.hpp"
#include "model/space.hpp"

namespace carom {
namespace {

/// As in PNG, a copy in text mode does not get past it.
constexpr std::string_view signature{
    "\x89"
    "CAROM\r\n"};
/// It rises only when an older reader would misread a file. New fields leave it as it is.
constexpr std::uint32_t carom_format = 1;
constexpr std::size_t word_size = 4;

/// An archive starts with a byte for its byte order, which these words go without.
std::string word_bytes(std::uint32_t word) {
    return to_bytes(word).substr(1);
}

std::uint32_t word_in(std::string_view bytes) {
    std::uint32_t word = 0;
    from_bytes(to_bytes(word).replace(1, word_size, bytes.substr(0, word_size)), word);
    return word;
}

template <class Visit, class Spheres>
void sphere_fields(Visit& visit, Spheres& spheres) {
    visit.column("spheres.position", spheres, &Particle::position);
    visit.column("spheres.velocity", spheres, &Particle::velocity);
    visit.column("spheres.spin", spheres, &Particle::spin);
    visit.column("spheres.radius", spheres, &Particle::radius);
    visit.column("spheres.mass", spheres, &Particle::mass);
    visit.column("spheres.id", spheres, &Particle::id);
    visit.column("spheres.type", spheres, &Particle::type);
    visit.column("spheres.image", spheres, &Particle::image);
    visit.column("spheres.material", spheres, &Particle::material);
    visit.column("spheres.orientation", spheres, &Particle::orientation);
}

template <class Visit, class Contacts>
void contact_fields(Visit& visit, Contacts& contacts) {
    visit.column("contacts.id", contacts, &Contact::id);
    visit.column("contacts.other_kind", contacts, [](auto& c) -> auto& { return c.other.kind; });
    visit.column("contacts.other", contacts, [](auto& c) -> auto& { return c.other.id; });
    visit.column("contacts.point", contacts, &Contact::point);
    visit.column("contacts.normal", contacts, &Contact::normal);
    visit.column("contacts.overlap", contacts, &Contact::overlap);
    visit.column("contacts.force", contacts, &Contact::force);
    visit.column("contacts.torque", contacts, &Contact::torque);
    visit.column("contacts.stuck", contacts, &Contact::stuck);
}

class FileBuffer : public std::streambuf {
public:
    explicit FileBuffer(SafeFile& file) : file_(file) {}

private:
    std::streamsize xsputn(const char* bytes, std::streamsize count) override {
        file_.write({bytes, static_cast<std::size_t>(count)});
        return count;
    }

    SafeFile& file_;
};

std::string first_bytes(const std::filesystem::path& file, std::uintmax_t count) {
    std::string bytes(count, 0);
    std::ifstream stream(file, std::ios::binary);
    stream.read(bytes.data(), std::ssize(bytes));
    bytes.resize(static_cast<std::size_t>(stream.gcount()));
    return bytes;
}

SavedFields read_fields(const std::filesystem::path& file) {
    std::error_code error;
    const std::uintmax_t size = file_size(file, error);
    const std::string whole = error ? "" : first_bytes(file, size);
    if (whole.size() != size) {
        throw Error(
            fmt::format("{}: cannot read it; check its name and permissions", file.string()));
    }
    const std::string_view bytes = whole;
    if (bytes.starts_with("\x1F\x8B")) {
        throw Error(
            fmt::format("{}: this file is gzipped; unpack it with gunzip first", file.string()));
    }
    if (!bytes.starts_with(signature.substr(0, size))) {
        throw Error(fmt::format(
            "{}: this is no .carom file, or was copied as text; check its name, or copy it again",
            file.string()));
    }
    const std::size_t start = signature.size() + word_size;
    if (size < start + word_size) throw BadData("it is cut short");
    const std::size_t end = bytes.size() - word_size;
    const bool is_sound = checksum_of(bytes.substr(0, end)) == word_in(bytes.substr(end));
    if (const std::uint32_t format = word_in(bytes.substr(signature.size()));
        format > carom_format) {
        throw Error(
            fmt::format("{}: this file {}was saved by a newer carom (format {}, and this one reads "
                        "up to {}); update carom",
                        file.string(), is_sound ? "" : "is damaged, or ", format, carom_format));
    }
    if (!is_sound) throw BadData("it is cut short or its checksum is wrong");
    SavedFields fields;
    from_bytes(bytes.substr(start, end - start), fields);
    return fields;
}

std::vector<Particle> spheres_in(const SavedFields& fields, FieldReader& read) {
    std::vector<Particle> spheres(read.count("spheres"));
    if (!fields.contains("spheres.count") || !fields.contains("spheres.position"))
        throw BadData("it lacks its spheres");
    sphere_fields(read, spheres);
    constexpr Range positive{least_magnitude, greatest_magnitude};
    std::vector<std::int64_t> ids;
    ids.reserve(spheres.size());
    for (const Particle& s : spheres) {
        const Vec3 largest = max(abs(s.position), max(abs(s.velocity), abs(s.spin)));
        if (!positive.holds(s.radius) || !positive.holds(s.mass) ||
            !Range{}.holds(largest_part(largest)) || largest_part(abs(Vec3(s.image))) > 1e9) {
            throw BadData(fmt::format("sphere {} is out of range", s.id));
        }
        ids.push_back(s.id);
    }
    std::ranges::sort(ids);
    if (std::ranges::adjacent_find(ids) != ids.end()) throw BadData("two spheres have one id");
    return spheres;
}

std::vector<Column> columns_in(const SavedFields& fields, std::size_t spheres) {
    std::vector<Column> columns;
    while (true) {
        const std::string start = fmt::format("columns.{}.", columns.size());
        const auto found = fields.find(start + "values");
        if (found == fields.end()) return columns;
        const auto* values = std::get_if<std::vector<double>>(&found->second);
        if (!values || values->size() != spheres)
            throw BadData("a column does not fit the spheres");
        columns.push_back({printable(text_field(fields, start + "name")), *values});
    }
}

}  // namespace

LoadedScene scene_in(SavedFields fields, const std::filesystem::path& file) {
    if (text_field(fields, "scene").empty()) throw BadData("it lacks its scene");
    LoadedScene loaded = parse_scene(text_field(fields, "scene"), file.string());
    Scene& scene = loaded.scene;
    if (scene.imported || loaded.contacts_file || scene.box.packing || !scene.fills.empty() ||
        !scene.spheres.empty()) {
        throw BadData("its scene is a recipe");
    }
    locate_meshes(scene.obstacles, file);
    load_meshes(fields, scene.obstacles);
    FieldReader read(fields);
    Import& import = scene.imported.emplace(Import{.file = file});
    loaded.origins["import.file"] = file.string();
    import.particles = std::make_shared<std::vector<Particle>>(spheres_in(fields, read));
    if (auto columns = columns_in(fields, import.particles->size()); !columns.empty())
        import.columns = std::make_shared<std::vector<Column>>(std::move(columns));
    if (std::vector<Contact> contacts(read.count("contacts")); !contacts.empty()) {
        contact_fields(read, contacts);
        scene.contacts = std::make_shared<std::vector<Contact>>(std::move(contacts));
    }
    std::erase_if(fields, [](const auto& field) {
        return field.first.starts_with("spheres.") || field.first.starts_with("contacts.") ||
               field.first.starts_with("columns.") || field.first.starts_with("meshes.");
    });
    scene.saved_run = std::make_shared<SavedRun>(SavedRun{file.string(), scene, std::move(fields)});
    return loaded;
}

bool is_carom_file(const std::filesystem::path& file) {
    std::error_code ignored;
    return is_regular_file(file, ignored) && (unpacked_extension_of(file) == ".carom" ||
                                              first_bytes(file, signature.size()) == signature);
}

LoadedScene read_carom_file(const std::filesystem::path& file) try {
    return scene_in(read_fields(file), file);
} catch (const BadData& fault) {
    throw damaged_file(file.string(), fault);
}

bool has_unfinished_job(const SavedRun& run) {
    return run.fields.contains("job.state");
}

bool has_unfinished_job(const std::filesystem::path& file) try {
    return read_fields(file).contains("job.state");
} catch (const Error&) {
    return false;
}

SavedFields carom_fields(std::string scene_toml, const Snapshot& snapshot, SavedFields run) {
    run["release"] = std::string(version());
    run["scene"] = std::move(scene_toml);
    FieldWriter write(run);
    write("spheres.count", snapshot.spheres.size());
    sphere_fields(write, snapshot.spheres);
    save_meshes(snapshot.obstacles, run);
    if (snapshot.contacts) {
        write("contacts.count", snapshot.contacts->size());
        contact_fields(write, *snapshot.contacts);
    }
    for (std::size_t i = 0, saved = 0; snapshot.columns && i < snapshot.columns->size(); ++i) {
        const Column& column = (*snapshot.columns)[i];
        if (column.values.size() != snapshot.spheres.size()) continue;
        run[fmt::format("columns.{}.name", saved)] = column.name;
        run[fmt::format("columns.{}.values", saved++)] = column.values;
    }
    return run;
}

void write_carom_file(const SavedFields& fields, SafeFile& file) {
    file.write(signature);
    file.write(word_bytes(carom_format));
    FileBuffer buffer(file);
    std::ostream stream(&buffer);
    write_bytes(stream, fields);
    file.write(word_bytes(file.checksum()));
}

}  // namespace carom
