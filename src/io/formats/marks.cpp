#include "io/formats/marks.hpp"

#include <fmt/format.h>

#include <charconv>

#include "io/scene_reader.hpp"
#include "model/rules.hpp"

namespace carom {
namespace {

constexpr std::string_view left_out_key = "without=";
constexpr auto marked_sections = std::to_array<std::string_view>(
    {"", "box", "physics", "material", "pair", "obstacle", "sensor", "inlet", "outlet"});

std::string encoded(std::string_view toml) {
    std::string word;
    bool is_quoted = false;
    bool is_escaped = false;
    for (const char c : toml) {
        const bool is_plain = ((c | ' ') >= 'a' && (c | ' ') <= 'z') || (c >= '0' && c <= '9') ||
                              std::string_view("._+-[]").find(c) != std::string_view::npos;
        if (c == '"' && !is_escaped) is_quoted = !is_quoted;
        is_escaped = c == '\\' && !is_escaped;
        if (c == ' ' && !is_quoted) continue;
        if ((c == ',' || c == ']') && !is_quoted && word.ends_with(".0"))
            word.resize(word.size() - 2);
        if (is_plain || c == ',' || c == '"') {
            word += c == ',' ? '/' : c == '"' ? '\'' : c;
        } else {
            word += fmt::format("%{:02X}", static_cast<unsigned char>(c));
        }
    }
    return word;
}

std::string decoded(std::string_view word) {
    std::string toml;
    for (std::size_t i = 0; i < word.size(); ++i) {
        unsigned char byte = 0;
        if (word[i] == '%' && i + 2 < word.size() &&
            std::from_chars(word.data() + i + 1, word.data() + i + 3, byte, 16).ec == std::errc{}) {
            toml += static_cast<char>(byte);
            i += 2;
        } else {
            toml += word[i] == '/' ? ',' : word[i] == '\'' ? '"' : word[i];
        }
    }
    return toml;
}

void read_entry(std::string_view entry, Marks& marks) {
    const std::string path = lowercase(entry.substr(0, entry.find('=')));
    if (path + '=' == left_out_key) {
        marks.left_out.insert(lowercase(entry.substr(std::min(entry.size(), left_out_key.size()))));
        return;
    }
    try {
        const KeyRef key = KeyRef::at(path);
        if (std::ranges::count(marked_sections, key.section().name) == 0)
            throw Error(in_quotes(entry) + " is no law");
        apply_setting(marks.stated, path + decoded(entry.substr(path.size())));
    } catch (const Error& error) {
        marks.fault = error.what();
    }
}

/// Stops once the entries are longer than the room.
std::string entries_of(const Scene& scene, const MarksRoom& room) {
    constexpr auto placed =
        std::to_array<std::string_view>({"time", "box.size", "box.origin", "box.periodic"});
    std::string entries;
    for (const std::string_view name : marked_sections) {
        const Section& section = *find_section(name);
        Scene defaults;
        if (section.append) section.append(defaults);
        for (std::size_t entry = 0;
             entry < section.entries(scene) && entries.size() <= room.letters; ++entry) {
            for (const Key& key : section.keys) {
                const Value value = key.get(scene, entry);
                if (value.empty() || (value == key.get(defaults, 0) && !key.traits.required))
                    continue;
                const std::string path = KeyRef(section, entry, key.name).path();
                if (std::ranges::count(placed, path) > std::ranges::count(room.also, path))
                    continue;
                entries += fmt::format("&{}={}", path, encoded(value.text()));
            }
        }
    }
    return entries;
}

}  // namespace

void read_marks(std::string_view word, ParticleFrame& frame) {
    auto marks = std::make_shared<Marks>();
    for (word.remove_prefix(marks_prefix.size()); !word.empty();) {
        const std::string_view entry = word.substr(0, word.find('&'));
        read_entry(entry, *marks);
        word.remove_prefix(std::min(word.size(), entry.size() + 1));
    }
    if (marks->stated.was_given("physics.dimensions") || !marks->left_out.contains("laws"))
        frame.dimensions = marks->stated.scene.physics.dimensions;
    frame.marks = std::move(marks);
}

bool needs_marks(const Snapshot& snapshot) {
    Notes unused;
    return marks_of(snapshot, {.letters = room_after("")}, unused) !=
           fmt::format("{}{}laws", marks_prefix, left_out_key);
}

std::string marks_of(const Snapshot& snapshot, const MarksRoom& room, Notes& notes) {
    Scene scene = Rules::of(snapshot).in(
        Scene{.time = snapshot.has_time ? snapshot.time : 0, .next_id = snapshot.next_id});
    scene.box.packing.reset();
    std::string left_out = snapshot.has_laws ? "" : fmt::format("&{}laws", left_out_key);
    std::string entries = entries_of(scene, room);
    const auto make_room = [&](std::string_view what, auto& list) {
        if (list.empty() || marks_prefix.size() + entries.size() + left_out.size() <= room.letters)
            return;
        list.clear();
        if (scene.materials.empty()) {
            scene.pairs.clear();
            scene.box.material.reset();
        }
        entries = entries_of(scene, room);
        left_out += fmt::format("&{}{}", left_out_key, what);
        notes.push_back(fmt::format("it has no room for the {}; a .toml state keeps them", what));
    };
    make_room("sensors", scene.sensors);
    make_room("obstacles", scene.obstacles);
    make_room("outlets", scene.outlets);
    make_room("inlets", scene.inlets);
    make_room("materials", scene.materials);
    if (snapshot.contacts && !snapshot.contacts->empty())
        notes.emplace_back(
            "it has no place for the forces of lasting contacts; a .toml state keeps them");
    entries += left_out;
    return std::string(marks_prefix) + entries.substr(entries.empty() ? 0 : 1);
}

}  // namespace carom
