#include "support/process.hpp"
#include "support/scenes.hpp"

namespace carom::test {
namespace {

TEST(LayerCheck, NamesEachIncludeThatPointsTheWrongWay) {
    Folder tree;
    tree.write("include/carom/scene.hpp", "#include \"model/space.hpp\"\n");
    tree.write("src/model/space.hpp", "#include \"carom/scene.hpp\"\n#include <glm/glm.hpp>\n");
    tree.write("src/io/a.cpp", "#include \"model/space.hpp\"\n#include <GLFW/glfw3.h>\n");
    tree.write("src/physics/exact/b.cpp", "#include \"io/a.hpp\"\n");
    const Outcome outcome =
        Process({CAROM_SOURCE "/scripts/check-layers", "."}, tree.path()).wait();
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(
        split(outcome.err, '\n'),
        testing::UnorderedElementsAre("include/carom/scene.hpp:1: carom must not include model",
                                      "src/io/a.cpp:2: io must not include GLFW",
                                      "src/physics/exact/b.cpp:1: physics must not include io"));
}

TEST(SetUpScript, SaysWhenASystemIsTooOld) {
    Folder folder;
    const auto check = [&](const std::string& id, const std::string& version) {
        folder.write("os-release", "ID=" + id + "\nVERSION_ID=" + version + "\nPRETTY_NAME=Mine\n");
        return Process({"bash", "-c", R"(source "$0" && check_system_age ./os-release)",
                        CAROM_SOURCE "/scripts/packages.sh"},
                       folder.path())
            .wait();
    };
    for (const auto& [id, version] : {std::pair{"debian", "11"}, {"ubuntu", "22.04"}}) {
        const Outcome outcome = check(id, version);
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, mentions("Mine is too old", "Without root"));
    }
    for (const auto& [id, version] :
         {std::pair{"debian", "12"}, {"debian", ""}, {"ubuntu", "24.04"}, {"pop", "6"}})
        EXPECT_EQ(check(id, version).status, 0) << id << version;
}

}  // namespace
}  // namespace carom::test
