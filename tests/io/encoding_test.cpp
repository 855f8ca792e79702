// Turning bytes into text.

#include "base/utf8.hpp"
#include "carom/io.hpp"
#include "io/particle_text.hpp"

namespace carom::test {
namespace {

using testing::Contains;
using testing::ElementsAre;

using Encoding = ParticleText;

TEST_F(Encoding, MarkedUtf16IsReadBeyondItsFirstPlane) {
    // U+1D465 is D835 DC65.
    const std::string text =
        replaced(utf16("x,y,z,@\n1,2,3,4\n", true), std::string("@\0", 2), "\x35\xD8\x65\xDC");
    EXPECT_THAT(column_of(shown(text), "\U0001D465"), ElementsAre(4));
    EXPECT_THAT(refusal_of(replaced(text, "\x65\xDC", "")),
                mentions("a:1:", "save the file as UTF-8"));
    EXPECT_THAT(refusal_of(utf16("x,y,z\n1,2,3\n", true).substr(2)), mentions("a:1:", "UTF-8"));
}

TEST_F(Encoding, StrayBytesDoNoHarmInATitleOrAComment) {
    for (const char* text :
         {"1\n\xE9t\xE9\nX 1 2 3 # \xB5m\n", "\xC9t\xE9 2024\nx,y,z,name\n# \xFF\n1,2,3,Ren\xE9\n",
          "\xC9t\xE9\n\n1 atoms # \xE9\n1 atom types\n\nAtoms\n\n1 1 1 2 3\n"})
        EXPECT_EQ(shown(text).spheres.at(0).position, (Vec3{1, 2, 3}));
    const LoadedScene loaded =
        load(folder_.write("a.toml", "# \xE9\ntitle = \"caf\xE9\"\nseed = 4\n"));
    EXPECT_EQ(std::tuple(loaded.scene.title, loaded.scene.seed), std::tuple("caf\uFFFD", 4));
    EXPECT_THAT(loaded.notes, ElementsAre(mentions("a.toml:2:", "UTF-8")));
    EXPECT_THAT(column_of(shown("x,y,Temp\xE9rature\n1,2,3\n"), "Temp?rature"), ElementsAre(3));
    EXPECT_THAT(notes(), Contains(mentions("save the file as UTF-8")));
}

TEST_F(Encoding, StrayBytesThatMatterAskForUtf8) {
    const auto advice = mentions("save the file as UTF-8");
    EXPECT_THAT(refusal_of("x (mm),y (mm),r (\xB5m)\n1,2,3\n"), advice);
    EXPECT_THAT(refusal_of("x;y;z\n1;2;3\n2\xA0"
                           "500;2;3\n"),
                testing::AllOf(mentions("a:3:"), advice));
    EXPECT_THAT(refusal_of("1\n\nX \x96"
                           "1 2 3\n"),
                advice);
    EXPECT_THAT(refusal_of("1\n\xE9\nX a 2 3\n"), testing::Not(advice));
    EXPECT_THAT(error_from([&] {
                    (void)load(folder_.write("a.toml", "[[material]]\nname = \"b\xE9ton\"\n"));
                }),
                testing::AllOf(mentions("a.toml:2:"), advice));
    EXPECT_THAT(error_from([] { (void)scene_with("title=caf\xE9"); }), mentions("not UTF-8"));
}

TEST_F(Encoding, AControlCharacterInAColumnsNameIsRefusedInEveryFormat) {
    for (const std::string control : {"\x1B", "\x7F", "\u009B"}) {
        for (const char* text :
             {"x,y,z,vx@\n1,2,3,4\n", "1\nProperties=pos:R:3:mass@:R:1\n1 2 3 4\n",
              "ITEM: NUMBER OF ATOMS\n1\nITEM: ATOMS x y z vx@\n1 2 3 4\n"}) {
            EXPECT_THAT(refusal_of(replaced(text, "@", control)),
                        mentions("?\" holds a control character"));
        }
    }
}

TEST_F(Encoding, NoControlCharacterInANameReachesTheTerminal) {
    const std::string name = "a\u009B2J\x1B\x9B.csv";
    folder_.write(name, "x,y\n1,2\n");
    folder_.write(
        "b.toml",
        "[[fill]]\ncount = 1\n[[sensor]]\nname = \"s\\u009B2J\"\nregion = [[0,0,0],[1,1,1]]\n");
    for (const std::string& arguments :
         {"info " + name, "info no" + name, "run b.toml --time 0 --" + name,
          "export b.toml --time 0 " + name + "d", std::string("run b.toml --time 0"),
          std::string("run b.toml --time 0 --json")}) {
        const Outcome outcome = run_carom(arguments, folder_);
        const std::string shown = outcome.out + outcome.err;
        EXPECT_THAT(shown, mentions("2J")) << arguments;
        EXPECT_EQ(shown.find_first_of("\x1B\x9B"), std::string::npos) << shown;
    }
    EXPECT_EQ(with_escaped_controls("é\t\u009B\n"), "é\t\\u009B\n") << "as JSON reads it back";
}

}  // namespace
}  // namespace carom::test
