#include <regex>

#include "carom/io.hpp"
#include "support/files.hpp"
#include "support/scenes.hpp"

namespace carom::test {
namespace {

using testing::ElementsAre;

auto values_of(const std::vector<Contact>& contacts) {
    std::vector<std::tuple<std::int64_t, Partner, Vec3, Vec3, double, Vec3, Vec3, bool>> values;
    values.reserve(contacts.size());
    for (const Contact& c : contacts)
        values.emplace_back(c.id, c.other, c.point, c.normal, c.overlap, c.force, c.torque,
                            c.stuck);
    return values;
}

class SavedContacts : public testing::Test {
protected:
    /// With a contact of each kind, whose numbers need all their digits.
    static Snapshot state_of(int spheres) {
        Snapshot state =
            state_after(scene_with("box.size=20 fill.count=" + std::to_string(spheres)), 0);
        const Obstacle peg{.shape = ObstacleShape::sphere, .center = Vec3{-5}, .radius = 1};
        state.obstacles = {peg, peg};
        state.obstacles[1].name = "a\\b é";
        using enum Partner::Kind;
        auto contacts = std::make_shared<std::vector<Contact>>();
        for (const Partner other : {Partner{sphere, 2}, {wall, 3}, {obstacle, 0}, {obstacle, 1}}) {
            const Particle& any = state.spheres[contacts->size()];
            contacts->push_back({1, other, any.position, normalize(any.velocity), 1e-3 / 3,
                                 any.velocity * 1e20, any.position / 7.0, other.kind == wall});
        }
        state.contacts = contacts;
        return state;
    }

    void replace_in(const std::string& name, const std::string& pattern, const std::string& by) {
        folder_.write(name, std::regex_replace(folder_.read(name), std::regex(pattern), by));
    }

    std::string refusal() {
        return error_from([&] { (void)load_scene(folder_ / "a.toml"); });
    }

    Folder folder_;
};

TEST_F(SavedContacts, ComeBackExactlyFromEveryFormOfAState) {
    for (const auto& [name, spheres] :
         {std::pair{"few.toml", 5}, {"many.toml", 1001}, {"many.toml", 1002}, {"a.carom", 5}}) {
        const Snapshot state = state_of(spheres);
        save_state(state, folder_ / name);
        save_scene(load_scene(folder_ / name), folder_ / "again.toml");
        for (const char* saved : {name, "again.toml"}) {
            EXPECT_EQ(values_of(*load_scene(folder_ / saved).contacts), values_of(*state.contacts))
                << name;
        }
    }
    EXPECT_THAT(folder_.names(),
                ElementsAre("a.carom", "again.contacts.csv", "again.spheres.xyz", "again.toml",
                            "few.toml", "many.contacts.csv", "many.spheres.xyz", "many.toml"));
}

TEST_F(SavedContacts, ThatHaveChangedAreRefusedWithARemedyThatWorks) {
    save_state(state_of(1001), folder_ / "a.toml");
    replace_in("a.contacts.csv", "y_high", "y_low");
    EXPECT_THAT(refusal(), mentions("a.toml:", "a.contacts.csv", "changed", "delete [contacts]"));
    replace_in("a.toml", R"(\[contacts\][^]*)", "");
    EXPECT_EQ(load_scene(folder_ / "a.toml").contacts, nullptr);
}

TEST_F(SavedContacts, SurviveAnEditorAndAMissingObstacleButNotABadNumber) {
    save_state(state_of(5), folder_ / "a.toml");
    replace_in("a.toml", "name = .*\n", "");
    replace_in("a.toml", "\n", "\r\n");
    EXPECT_EQ(load_scene(folder_ / "a.toml").contacts->size(), 3);

    replace_in("a.toml", "y_high,[^,]*", "y_high,nan");
    const std::string text = folder_.read("a.toml");
    const auto line = 1 + std::ranges::count(text.substr(0, text.find("y_high")), '\n');
    EXPECT_THAT(refusal(), mentions("a.toml:" + std::to_string(line), "x cannot be \"nan\""));
}

}  // namespace
}  // namespace carom::test
