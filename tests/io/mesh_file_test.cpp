#include "io/mesh_file.hpp"

#include <fmt/format.h>

#include <bit>

#include "carom/io.hpp"
#include "io/inputs.hpp"
#include "io/trajectory.hpp"
#include "support/files.hpp"
#include "support/meshes.hpp"
#include "support/text.hpp"

namespace carom::test {
namespace {

const TriangleMesh brick = box_mesh({2, 1, 3.5});

std::string text_stl(const TriangleMesh& mesh) {
    std::string text = "solid a brick\n";
    for (const auto& triangle : mesh.triangles) {
        text += " facet normal nan 0 0\n  outer loop\n";
        for (const std::uint32_t corner : triangle) {
            const Vec3 v = mesh.vertices[corner];
            text += fmt::format("   vertex {:e} {:e} {:e}\n", v.x, v.y, v.z);
        }
        text += "  endloop\n endfacet\n";
    }
    return text + "endsolid a brick\n";
}

std::string binary_stl(const TriangleMesh& mesh, std::uint32_t count) {
    std::string bytes = fmt::format("{:80}", "solid, though it is binary");
    const auto add = [&](std::uint32_t word) {
        for (unsigned shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(word >> shift);
    };
    add(count);
    for (const auto& triangle : mesh.triangles) {
        bytes.append(12, '\0');
        for (int i = 0; i < 9; ++i)
            add(std::bit_cast<std::uint32_t>(
                static_cast<float>(mesh.vertices[triangle[i / 3]][i % 3])));
        bytes += "\x1F\x7C";
    }
    return bytes;
}

/// Each triangle's corners, whatever their numbers.
std::vector<std::string> triangles_in(const TriangleMesh& mesh) {
    std::vector<std::string> all;
    for (const auto& triangle : mesh.triangles) {
        std::array<std::string, 3> corners;
        for (int i = 0; i < 3; ++i) {
            const Vec3 v = mesh.vertices[triangle[i]];
            corners[i] = fmt::format("{} {} {};", v.x, v.y, v.z);
        }
        std::ranges::rotate(corners, std::ranges::min_element(corners));
        all.push_back(corners[0] + corners[1] + corners[2]);
    }
    std::ranges::sort(all);
    return all;
}

TEST(MeshFiles, InStlAreTheSameHoweverTheyWereSaved) {
    const std::string text = text_stl(brick);
    Folder folder;
    for (const std::string& content :
         {text, "\xEF\xBB\xBF" + replaced(text, "\n", "\r\n"), utf16(text, true),
          replaced(text, ".", ","), replaced(text, "vertex ", "VERTEX\t"),
          replaced(text, "\n   ", " "),
          replaced(text, "endfacet\n", "endfacet\nendsolid\nsolid more\n"), text + text,
          binary_stl(brick, 12), binary_stl(brick, 0),
          binary_stl(brick, 12) + std::string(120, '\0')}) {
        const auto mesh = read_mesh(folder.write("BRICK.STL", content));
        EXPECT_EQ(triangles_in(*mesh), triangles_in(brick));
        EXPECT_EQ(mesh->vertices.size(), 8);
    }
}

TEST(MeshFiles, InObjMayHavePolygonsTexturesAndNumbersThatCountBack) {
    Folder folder;
    const auto mesh = read_mesh(folder.write("a.obj",
                                             "# by hand\nmtllib gone.mtl\no caf\xE9\nv 0 0 0 1\nv "
                                             "0.1 0 0 0.5 0.5 0.5\nv 0.1 1e-3 0 # third\n"
                                             "vt 0 0\nvn 0 0 1\nv 0 1 0\nusemtl x\ns off\nf 1/1/1 "
                                             "2/1/1 \\\n 3//1 4\nl 1 2\nv 0 0 1\nf -1 -2 1"));
    EXPECT_EQ(mesh->vertices[2], Vec3(0.1, 1e-3, 0));
    EXPECT_EQ(mesh->vertices.size(), 5);
    ASSERT_EQ(mesh->triangles.size(), 3);
    EXPECT_THAT(mesh->triangles[2], testing::ElementsAre(4, 3, 0));
}

TEST(MeshFiles, ThatCannotBeUsedGetAnErrorThatNamesThem) {
    const std::string text = text_stl(brick);
    const std::string corners = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
    TriangleMesh broken = brick;
    broken.vertices[0].y = NAN;
    const std::vector<std::array<std::string, 3>> cases{
        {"a.stl", "", "a.stl: it has no faces"},
        {"a.stl", "<html>", "a.stl:1: \"<html>\" is no word"},
        {"a.stl", text.substr(0, text.find("endfacet")), "cut short"},
        {"a.stl", replaced(text, "1.750000e+00", "nan"), "nan\" is no coordinate"},
        {"a.stl", binary_stl(brick, 13), "cut short after 12 of its 13 triangles"},
        {"a.stl", binary_stl(brick, 3), "has more"},
        {"a.stl", binary_stl(brick, 1'000'001), "up to 1,000,000 triangles"},
        {"a.stl", binary_stl(broken, 12), "has a coordinate of nan"},
        {"a.obj", corners, "a.obj: it has no faces"},
        {"a.obj", corners + "f 1 1 2", "a.obj: it has no faces"},
        {"a.obj", corners + "f 1 2 4", "a.obj:4: the corner \"4\" is none of the 3"},
        {"a.obj", corners + "f 0 1 2", "a.obj:4: the corner \"0\""},
        {"a.obj", corners + "f 1 2", "a.obj:4: a face needs three"},
        {"a.obj", "v 1 2\n", "a.obj:1: a vertex needs three"},
        {"a.obj", corners + "surf 0 1 0 1 1 2 3", "free-form"},
        {"a.step", text, "must end in .stl or .obj"}};
    Folder folder;
    for (const auto& [name, content, words] : cases) {
        const std::filesystem::path file = folder.write(name, content);
        EXPECT_THAT(error_from([&] { (void)read_mesh(file); }),
                    mentions(file.string(), words, "; "));
    }
}

class MeshScene : public testing::Test {
protected:
    MeshScene() {
        create_directories(folder_ / "parts");
        create_directories(folder_ / "out/deep");
        folder_.write("parts/a brick.stl", text_stl(brick));
        folder_.write("scene.toml", R"(
            physics = {gravity = [0, -9.81, 0], restitution = 0.3, friction = 0.5}
            [[fill]]
            count = 30
            region = [[3, 4, 3], [7, 10, 7]]
            [[obstacle]]
            shape = "mesh"
            file = "parts/a brick.stl"
            scale = 2
            center = [5, 2, 5]
        )");
    }

    [[nodiscard]] Scene scene() const { return load_scene(folder_ / "scene.toml"); }

    Folder folder_;
};

TEST_F(MeshScene, KeepsItsMeshInEveryFileThatItIsSavedIn) {
    const Simulation run(scene(), 1);
    save_scene(scene(), folder_ / "out/deep/recipe.toml");
    for (const std::string name : {"a.toml", "a.xyz", "a.dump", "a.data", "a.csv", "a.carom"})
        run.save(folder_ / ("out/deep/" + name));
    EXPECT_THAT(folder_.read("out/deep/a.toml"), mentions("file = \"../../parts/a brick.stl\""));

    // The names must hold when all is moved together.
    Folder moved;
    rename(folder_ / "out", moved / "out");
    rename(folder_ / "parts", moved / "parts");
    for (const auto& entry : std::filesystem::directory_iterator(moved / "out/deep")) {
        const Scene loaded = load_scene(entry.path());
        ASSERT_EQ(loaded.obstacles.size(), 1) << entry;
        EXPECT_EQ(triangles_in(*loaded.obstacles[0].mesh), triangles_in(brick)) << entry;
        EXPECT_EQ(loaded.obstacles[0].scale, 2);
    }
    const auto frames = open_trajectory(moved / "out/deep/a.xyz");
    EXPECT_EQ(frames->snapshot(0).obstacles.at(0).mesh, frames->snapshot(0).obstacles.at(0).mesh);

    remove_all(moved / "parts");
    std::vector<std::string> notes;
    EXPECT_THAT(load_scene(moved / "out/deep/a.xyz", &notes).obstacles, testing::IsEmpty());
    EXPECT_THAT(notes, testing::Contains(mentions("a brick.stl, which is gone")));
    EXPECT_THAT(error_from([&] { (void)load_scene(moved / "out/deep/a.toml"); }),
                mentions("a.toml:", "a brick.stl: there is no such file"));
}

TEST_F(MeshScene, GoesOnToTheBitFromACaromFileWithoutTheMeshFile) {
    Simulation unbroken(scene(), 1);
    unbroken.advance(1.5);
    unbroken.save(folder_ / "run.carom");
    folder_.write("parts/a brick.stl", text_stl(box_mesh(Vec3{1})));
    Simulation resumed(load_scene(folder_ / "run.carom"), 1);
    unbroken.advance(1);
    resumed.advance(1);
    EXPECT_TRUE(same_bits(unbroken.snapshot(), resumed.snapshot()));

    // A state must not name a file that now holds another mesh. Its copy serves the next save too.
    std::vector<std::string> notes;
    resumed.save(folder_ / "state.toml", &notes);
    resumed.save(folder_ / "state.toml", &notes);
    EXPECT_THAT(notes, testing::ElementsAre(mentions("no longer holds", "state.mesh.obj")));
    EXPECT_EQ(triangles_in(*load_scene(folder_ / "state.toml").obstacles[0].mesh),
              triangles_in(brick));
}

TEST_F(MeshScene, TakesAnotherMeshFromASetting) {
    const std::string cube = folder_.write("cube.stl", text_stl(box_mesh(Vec3{1}))).string();
    const Scene set = load(folder_ / "scene.toml", {.settings = {"obstacle.file=" + cube}}).scene;
    EXPECT_NEAR(Simulation(set, 1).measure().free_volume, 1000 - 8, 0.2);

    Simulation run(scene(), 1);
    EXPECT_NEAR(run.measure().free_volume, 1000 - 56, 0.5);
    run.set({{"obstacle.0.file", cube}, {"obstacle.1.shape", "mesh"}, {"obstacle.1.file", cube}});
    EXPECT_NEAR(run.measure().free_volume, 1000 - 8.125, 0.2);
    EXPECT_THAT(error_from([&] {
                    run.set({{"obstacle.0.file", "gone.obj"}});
                }),
                mentions("gone.obj: there is no such file"));
    EXPECT_NEAR(run.measure().free_volume, 1000 - 8.125, 0.2);
}

TEST_F(MeshScene, NeverOverwritesItsMesh) {
    const Inputs inputs(folder_ / "scene.toml", scene());
    create_symlink(folder_ / "parts/a brick.stl", folder_ / "link.csv");
    EXPECT_THAT(error_from([&] { inputs.protect_from(folder_ / "parts/a brick.stl"); }),
                mentions("would replace the input"));
    EXPECT_THAT(error_from([&] { inputs.check_state(folder_ / "link.csv"); }),
                mentions("would replace the input"));
}

TEST(ShapeKeys, MustGoWithTheShape) {
    const std::string at = "obstacle.center=5 obstacle.shape=";
    for (const auto& [keys, words] :
         {std::pair{at + "cylinder obstacle.radius=1", "obstacle.0.length is missing"},
          {at + "cylinder obstacle.length=1 obstacle.radius=[0,0]", "must be above 0"},
          {at + "sphere obstacle.radius=[1,2]", "only a cone"},
          {at + "sphere obstacle.radius=1 obstacle.scale=2", "scale does not go with"},
          {at + "box obstacle.size=1 obstacle.hollow=true", "hollow does not go with"},
          {at + "box obstacle.size=1 obstacle.file=a.stl", "file does not go with"},
          {at + "mesh", "obstacle.0.file is missing"}}) {
        const std::string settings = keys;
        EXPECT_THAT(start_refusal(settings), mentions(words));
    }
    Scene scene;
    scene.obstacles = {mesh_obstacle({brick.vertices, {{0, 1, 8}}})};
    EXPECT_THAT(error_from([&] { Simulation(scene, 1); }), mentions("a corner that is missing"));
}

}  // namespace
}  // namespace carom::test
