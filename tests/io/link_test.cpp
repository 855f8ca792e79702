#include "io/link.hpp"

#include "io/load.hpp"
#include "io/presets.hpp"
#include "io/scene_writer.hpp"
#include "support/scenes.hpp"

namespace carom::test {
namespace {

std::string refusal_of_link(const std::string& link) {
    return error_from([&] { std::ignore = load(link); });
}

TEST(Link, OpensWhatPythonsZlibAndBase64Made) {
    const Scene scene =
        load(
            "https://example.org/"
            "carom.html#scene="
            "eJwrySzJSVWwVVCy0S9OLsosKLFTOLzS3t7ezs5OiSs6Oi0zJyc2lis5vzSvBKjKnAsAhIcPNw")
            .scene;
    EXPECT_EQ(scene.title, "</script> é" + std::string(3, '?') + ">>>");
    EXPECT_EQ(scene.fills.at(0).count, 7);
}

TEST(Link, HoldsEveryPreset) {
    for (const auto& name : preset_names()) {
        const std::string preset(name);
        const std::string text = scene_text(load(preset).scene, "a.toml");
        const std::string fragment = link_fragment(text);
        EXPECT_THAT(fragment, testing::MatchesRegex("#scene=[-_A-Za-z0-9]+"));
        EXPECT_EQ(scene_text(load(fragment).scene, "a.toml"), text);
        EXPECT_EQ(scene_text(load("carom.html#preset=" + preset + "&from=mail").scene, "a.toml"),
                  text);
    }
}

TEST(Link, IsRefusedWhereverItIsCutOrChanged) {
    const std::string whole = link_fragment("title = \"A lesson\"\n[[fill]]\ncount = 7\n");
    // The last letter has bits to spare.
    for (std::size_t at = whole.find('=') + 1; at + 1 < whole.size(); at += 3) {
        std::string changed = whole;
        changed[at] = changed[at] == 'A' ? 'z' : 'A';
        EXPECT_THAT(refusal_of_link(changed), testing::HasSubstr("damaged")) << at;
        EXPECT_THAT(refusal_of_link(whole.substr(0, at)), testing::HasSubstr("cut short")) << at;
    }
    EXPECT_THAT(refusal_of_link("#preset=galtn"), testing::HasSubstr("galton"));
}

TEST(Link, OpensNoFile) {
    for (const char* toml :
         {"[import]\nfile = \"a.xyz\"", "[contacts]\nfile = \"a.csv\"\nchecksum = \"0\"",
          "[[obstacle]]\nshape = \"mesh\"\nfile = \"a.stl\""}) {
        EXPECT_THAT(refusal_of_link(link_fragment(toml)), testing::HasSubstr("may not open files"));
    }
}

TEST(Link, IsNotMadeWhereItCouldNotBeFollowed) {
    EXPECT_THROW(std::ignore = link_fragment(std::string(5'000'000, '#')), Error);
    std::string noise = "#";
    for (std::uint64_t i = 0; i < 20'000; ++i) noise += std::to_string(scrambled(i));
    EXPECT_THROW(std::ignore = link_fragment(noise), Error);
}

}  // namespace
}  // namespace carom::test
