// Whatever a release saved opens, whole, in every later one. Add a release's files, and never edit
// one. For each file in format_1/saved, meaning/ holds the state that carom 0.1 made of it with
// `carom run FILE --time 0 --out meaning/FILE.toml`.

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
         std::filesystem::recursive_directory_iterator(CAROM_SOURCE "/tests/compat/format_1")) {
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
        // Contacts are no keys; saved_runs_test.cpp has them.
        for (std::string line; std::getline(lines, line) && line != "[contacts]";) {
            if (line.empty() || line.starts_with("format")) continue;
            place = saved.find('\n' + line + '\n', place);
            ASSERT_NE(place, std::string::npos) << file << " lost " << line;
        }
        EXPECT_GT(measured(scene, 0, 0.5).kinetic_energy, 0);
    }
}

TEST(SavedFiles, MeanWhatTheyMeantToTheReleaseThatSavedThem) {
    const std::filesystem::path folder = CAROM_SOURCE "/tests/compat/format_1/saved";
    int files = 0;
    for (const auto& meaning : std::filesystem::directory_iterator(folder / "meaning")) {
        SCOPED_TRACE(meaning.path().stem());
        const Snapshot meant = state_after(load(meaning.path()).scene, 0);
        const Snapshot read = state_after(load(folder / meaning.path().stem()).scene, 0);
        EXPECT_TRUE(same_bits(read, meant));
        const auto laws = [&](const Snapshot& state) {
            return scene_text({.time = state.time,
                               .box = state.box,
                               .physics = state.physics,
                               .materials = state.materials},
                              folder);
        };
        EXPECT_EQ(laws(read), laws(meant));
        ++files;
    }
    EXPECT_EQ(files, 12);
}

}  // namespace
}  // namespace carom::test
