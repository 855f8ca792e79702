#include "io/scene_reader.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <sstream>

#include "base/utf8.hpp"
#include "io/contact_table.hpp"
#include "io/meshes.hpp"
#include "io/numbers.hpp"
#include "model/codec.hpp"

namespace carom {
namespace {

/// The line of the first key with absurdly many dotted parts. The TOML library recurses once for
/// each part, and would overflow the stack.
std::optional<std::size_t> line_of_endless_key(std::string_view toml) {
    constexpr int most_parts = 16;
    int parts = 0;
    std::string_view closer;  // Of the string or comment that is open.
    for (std::size_t i = 0; i < toml.size(); ++i) {
        const std::string_view rest = toml.substr(i);
        const char letter = rest.front();
        if (!closer.empty()) {
            if (letter == '\\' && closer.front() == '"') ++i;
            if (!rest.starts_with(closer)) continue;
            // A long string may end in quotes of its own.
            if (closer.size() == 3) i += std::min(rest.find_first_not_of(letter), rest.size()) - 1;
            if (letter == '\n') parts = 0;
            closer = {};
        } else if (letter == '"' || letter == '\'') {
            closer = rest.substr(0, rest.starts_with(std::string(3, letter)) ? 3 : 1);
            i += closer.size() - 1;
        } else if (letter == '#') {
            closer = "\n";
        } else if (letter == '=' || letter == ',' || letter == '\n') {
            parts = 0;
        } else if (letter == '.' && ++parts > most_parts) {
            return 1 + std::ranges::count(toml.substr(0, i), '\n');
        }
    }
    return std::nullopt;
}

/// Nothing unless it holds only text or only numbers.
std::optional<Value> table_value(const toml::table& table) {
    Value::Table names;
    Value::Amounts amounts;
    for (const auto& [key, item] : table) {
        if (const auto* text = item.as_string()) names.emplace(key.str(), text->get());
        if (const auto number = item.value<double>()) amounts.emplace(key.str(), *number);
    }
    if (names.size() == table.size()) return Value{std::move(names)};
    if (amounts.size() == table.size()) return Value{std::move(amounts)};
    return std::nullopt;
}

/// Nothing for what no key takes, such as a date.
std::optional<Value> value_of(const toml::node& node) {
    if (const auto* flag = node.as_boolean()) return Value{flag->get()};
    if (const auto* whole = node.as_integer()) return Value{whole->get()};
    if (const auto* real = node.as_floating_point()) return Value{real->get()};
    if (const auto* text = node.as_string()) return Value{text->get()};
    if (const toml::table* table = node.as_table()) return table_value(*table);
    const toml::array* array = node.as_array();
    if (!array) return std::nullopt;
    Value::List list;
    for (const toml::node& element : *array) {
        std::optional<Value> item = value_of(element);
        if (!item) return std::nullopt;
        list.push_back(std::move(*item));
    }
    return Value{std::move(list)};
}

class SceneParser {
public:
    SceneParser(LoadedScene& loaded, bool had_stray_bytes)
        : loaded_(loaded), had_stray_bytes_(had_stray_bytes) {}

    void read(const toml::table& root) {
        // A newer file is refused for being newer, not for a key that is unknown here.
        if (const toml::node* format = root.get("format")) check_format(*format);
        for (const auto& [name, node] : root) {
            if (name == "format" || name == "contacts") continue;
            const Section* section = name.empty() ? nullptr : find_section(name.str());
            if (section) {
                read_section(*section, node);
            } else {
                read_key(sections().front(), 0, name, node);
            }
        }
        // They name obstacles, so they come last.
        if (const toml::node* contacts = root.get("contacts")) read_contacts(*contacts);
    }

    [[nodiscard]] std::string place(const toml::source_region& source) const {
        return fmt::format("{}:{}", loaded_.name, source.begin.line);
    }

private:
    [[nodiscard]] Error error_at(const toml::source_region& source,
                                 std::string_view message) const {
        return Error{fmt::format("{}: {}", place(source), message)};
    }

    void check_format(const toml::node& node) const {
        const std::int64_t format = node.is_number() ? node.value_or(std::int64_t{0}) : 0;
        if (format < 1)
            throw error_at(node.source(), "format must be a whole number; write format = 1");
        if (format > scene_format) {
            throw error_at(node.source(),
                           fmt::format("this scene was saved by a newer carom (format {}, and this "
                                       "one reads up to {}); update carom",
                                       format, scene_format));
        }
    }

    void read_contacts(const toml::node& node) {
        const toml::table* table = node.as_table();
        const auto text = [&](std::string_view key) { return (*table)[key].value<std::string>(); };
        const bool is_inline = table && table->size() == 1 && text("table");
        const bool is_apart =
            table && text("file") && table->size() == (text("checksum") ? 2U : 1U);
        if (!is_inline && !is_apart) {
            throw error_at(node.source(),
                           "[contacts] takes either the text `table`, or a `file` and its "
                           "`checksum`; delete it to go on without the contacts");
        }
        loaded_.origins["contacts"] = place(node.source());
        if (is_apart) {
            loaded_.contacts_file = {*text("file"), text("checksum")};
            return;
        }
        ContactReader reader(loaded_.scene.obstacles);
        toml::source_region line = table->get("table")->source();
        std::istringstream lines(*text("table"));
        try {
            for (std::string row; ++line.begin.line, std::getline(lines, row);)
                reader.add_line(row);
        } catch (const Error& error) {
            throw error_at(line, error.what());
        }
        loaded_.scene.contacts = reader.take();
    }

    void read_section(const Section& section, const toml::node& node) {
        const toml::array* list = node.as_array();
        if (section.is_list && list && (list->empty() || list->is_array_of_tables())) {
            for (std::size_t entry = 0; entry < list->size(); ++entry) {
                read_entry(section, entry, *(*list)[entry].as_table());
            }
        } else if (!section.is_list && node.is_table()) {
            read_entry(section, 0, *node.as_table());
        } else if (section.is_list) {
            throw error_at(
                node.source(),
                fmt::format("{0} is a list of tables; start each with [[{0}]]", section.name));
        } else {
            throw error_at(node.source(),
                           fmt::format("{0} is one table; start it with [{0}]", section.name));
        }
    }

    void read_entry(const Section& section, std::size_t entry, const toml::table& table) {
        if (section.append) section.append(loaded_.scene);
        loaded_.origins[section.path(entry)] = place(table.source());
        for (const auto& [name, node] : table) read_key(section, entry, name, node);
    }

    void read_key(const Section& section, std::size_t entry, const toml::key& name,
                  const toml::node& node) try {
        const KeyRef key(section, entry, name.str());
        const std::string_view alternative = key.key().traits.alternative;
        if (!alternative.empty() && loaded_.was_given(KeyRef(section, entry, alternative).path())) {
            throw key.conflict();
        }
        const std::optional<Value> value = value_of(node);
        if (!value)
            throw KeyError(key.path(), fmt::format("{} must be {}", key.path(), key.key().shape));
        if (had_stray_bytes_ && value->text().find(replacement_character) != std::string::npos)
            object_to_stray_bytes(key, name.source());
        key.set(loaded_.scene, *value);
        loaded_.origins[key.path()] = place(name.source());
    } catch (const KeyError& error) {
        throw error_at(name.source(), error.what());
    }

    /// They do no harm in text that is only shown.
    void object_to_stray_bytes(const KeyRef& key, const toml::source_region& source) {
        const std::string path = key.path();
        const std::string message = path + " is not UTF-8; save the file as UTF-8";
        if (path != "title" && path != "description") throw KeyError(path, message);
        loaded_.notes.push_back(fmt::format("{}: {}", place(source), message));
    }

    LoadedScene& loaded_;
    bool had_stray_bytes_;
};

/// TOML if it is that, and otherwise a bare word.
Value parse_setting(std::string_view text) {
    if (line_of_endless_key(text)) return {std::string(text)};
    try {
        const toml::table table = toml::parse(fmt::format("value = {}", text));
        const std::optional<Value> value = value_of(*table.get("value"));
        if (value && table.size() == 1) return *value;
    } catch (const toml::parse_error&) {
        // People write .5 and 2., which TOML does not allow.
        if (const auto number = parse_number(text)) return {*number};
    }
    return {std::string(text)};
}

/// A title of 2024, or a material called 304, is text all the same.
bool takes_text(const KeyRef& key) {
    return key.key().shape == Codec<std::string>::shape() || key.default_value().as<std::string>();
}

/// "import.radii" for "import.radii.Fe"; empty unless the path names an entry of such a table.
std::string_view table_around(std::string_view path) {
    for (const std::string_view start : {"import.materials.", "import.radii.", "import.masses."}) {
        if (path.starts_with(start)) return start.substr(0, start.size() - 1);
    }
    return {};
}

/// The key's table with one entry set to `value`, which was typed as `text`.
Value with_entry(const KeyRef& key, const Scene& scene, const std::string& entry,
                 const Value& value, const std::string& text) {
    Value table = scene.imported ? key.get(scene) : key.default_value();
    if (auto* names = std::get_if<Value::Table>(&table.data)) {
        (*names)[entry] = value.as<std::string>() ? *value.as<std::string>() : text;
        return table;
    }
    const std::optional<double> number = Codec<double>::decode(value);
    if (!number) {
        throw KeyError(key.path(), fmt::format("an entry of {} must be a number, not {}",
                                               key.path(), in_quotes(text)));
    }
    auto amounts = Codec<Value::Amounts>::decode(table).value_or(Value::Amounts{});
    amounts[entry] = *number;
    return {std::move(amounts)};
}

Value value_for(const KeyRef& key, const std::string& text) {
    const Value value = parse_setting(text);
    return !value.as<std::string>() && takes_text(key) ? Value{text} : value;
}

}  // namespace

LoadedScene parse_scene(std::string_view toml, const std::string& name) {
    if (const auto line = line_of_endless_key(toml)) {
        throw Error(
            fmt::format("{}:{}: this key has too many dots; is this a scene file?", name, *line));
    }
    LoadedScene loaded{.name = name};
    SceneParser parser(loaded, !is_utf8(toml));
    try {
        parser.read(toml::parse(as_utf8(toml)));
    } catch (const toml::parse_error& error) {
        throw Error(
            fmt::format("{}: {}; write each line as key = value, with text in quotes and a "
                        "point in decimals, and save the file as UTF-8",
                        parser.place(error.source()), error.description()));
    }
    return loaded;
}

Command command_for(const Setting& setting, const Scene& scene) {
    const std::string text = as_utf8(trimmed(setting.value));
    if (!text.empty()) {
        const KeyRef key = KeyRef::at(setting.key, scene);
        Command command = SetKey{key.path(), value_for(key, text)};
        read_mesh_for(command);
        return command;
    }
    const std::size_t dot = setting.key.find('.');
    const Section* list = find_section(std::string_view(setting.key).substr(0, dot));
    const bool names_entry =
        list && list->is_list && dot != std::string::npos && dot == setting.key.rfind('.') &&
        std::ranges::count(list->keys, setting.key.substr(dot + 1), &Key::name) == 0;
    if (!names_entry) return SetKey{KeyRef::at(setting.key, scene).path(), {}};
    const KeyRef first = KeyRef::at(fmt::format("{}.{}", setting.key, list->keys[0].name), scene);
    return RemoveEntry{std::string(list->name), first.entry()};
}

std::vector<Command> batch_for(std::span<const Setting> settings, Scene scene) {
    std::vector<Command> commands;
    commands.reserve(settings.size());
    for (const Setting& setting : settings)
        change_scene(scene, commands.emplace_back(command_for(setting, scene)));
    return commands;
}

void apply_setting(LoadedScene& loaded, std::string_view setting) try {
    const std::size_t equals = setting.find('=');
    if (equals == std::string_view::npos) throw KeyError("", "write it as KEY=VALUE");
    const std::string_view path = trimmed(setting.substr(0, equals));
    const std::string_view table = table_around(path);
    const KeyRef key = KeyRef::at(table.empty() ? path : table, loaded.scene);
    const std::string_view typed = trimmed(setting.substr(equals + 1));
    // Text ends up in TOML and JSON, but a file's name must keep its bytes.
    if (path != "import.file" && !is_utf8(setting))
        throw KeyError(key.path(), "this is not UTF-8; type it in a terminal that uses UTF-8");
    const std::string text(typed);
    Value value = value_for(key, text);
    if (!table.empty())
        value =
            with_entry(key, loaded.scene, std::string(path.substr(table.size() + 1)), value, text);
    key.set(loaded.scene, value);
    loaded.origins[key.path()] = "--set " + in_quotes(setting);
} catch (const KeyError& error) {
    throw Error(fmt::format("--set {}: {}", in_quotes(setting), error.what()));
}

}  // namespace carom
