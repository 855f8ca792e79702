// Scenes that releases have saved. Add to them, and never edit one.

#include <set>
#include <sstream>

#include "io/load.hpp"
#include "io/scene_writer.hpp"
#include "support/files.hpp"
#include "support/scenes.hpp"

namespace carom::test {
namespace {

std::vector<std::filesystem::path> saved_scenes() {
    std::vector<std::filesystem::path> files;
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(CAROM_SOURCE "/tests/compat")) {
        if (entry.path().extension() == ".toml") files.push_back(entry.path());
    }
    return files;
}

TEST(SavedScenes, OpenWholeAndRun) {
    for (const std::filesystem::path& file : saved_scenes()) {
        const Scene scene = load(file).scene;
        const std::string saved = scene_text(scene, file);
        std::istringstream lines(read_file(file));
        std::size_t place = 0;
        for (std::string line; std::getline(lines, line);) {
            if (line.empty() || line.starts_with("format")) continue;
            place = saved.find('\n' + line + '\n', place);
            ASSERT_NE(place, std::string::npos) << file << " lost " << line;
        }
        EXPECT_GT(measured(scene, 0, 0.5).kinetic_energy, 0);
    }
}

TEST(SavedScenes, HoldEveryKey) {
    std::set<const Key*> held;
    for (const std::filesystem::path& file : saved_scenes()) {
        for (const auto& [path, place] : load(file).origins) {
            const bool is_table = find_section(path) || std::isdigit(path.back()) != 0;
            if (!is_table) held.insert(&KeyRef::at(path).key());
        }
    }
    for (const Section& section : sections()) {
        for (const Key& key : section.keys)
            EXPECT_TRUE(held.contains(&key))
                << "no saved scene has " << section.name << '.' << key.name;
    }
}

}  // namespace
}  // namespace carom::test
