#include "render/rendering.hpp"

namespace carom::test {
namespace {

class Chains : public Rendering {
protected:
    static Snapshot spheres_at(std::initializer_list<Vec3> places, double radius) {
        Snapshot snapshot;
        for (const Vec3 place : places) {
            snapshot.spheres.push_back(
                {.position = place, .radius = radius, .id = std::ssize(snapshot.spheres) + 1});
        }
        return snapshot;
    }

    /// With some friction too, which must not count.
    static Contact pressing(std::int64_t id, Partner other, Vec3 normal, double force) {
        return {
            .id = id, .other = other, .normal = normal, .force = -force * normal + Vec3{0, 0, 7}};
    }
    static std::shared_ptr<std::vector<Contact>> listed(std::vector<Contact> contacts) {
        return std::make_shared<std::vector<Contact>>(std::move(contacts));
    }
    static Partner sphere(std::int64_t id) { return {Partner::Kind::sphere, id}; }

    /// The pictures with the snapshot's contacts and without them.
    std::pair<Image, Image> pictures(Snapshot snapshot) {
        const Image with = picture(snapshot, level, view_);
        scale_ = renderer_.color_scale();
        snapshot.contacts.reset();
        return {with, picture(snapshot, level, view_)};
    }

    View view_{.forces = true};
    ColorScale scale_;
};

TEST_F(Chains, HaveAWidthAndAColourInProportionToTheNormalForce) {
    // At the front of the box, where no haze changes a colour. The strongest bar is opaque.
    Snapshot snapshot = spheres_at({{3, 2.5, 9}, {7, 2.5, 9}, {3, 7.5, 9}, {7, 7.5, 9}}, 2);
    snapshot.contacts =
        listed({pressing(1, sphere(2), {1, 0, 0}, 4), pressing(3, sphere(4), {1, 0, 0}, 8),
                pressing(1, {Partner::Kind::wall, 0}, {-1, 0, 0}, 1),
                pressing(3, {Partner::Kind::wall, 0}, {-1, 0, 0}, 1)});
    const auto [with, without] = pictures(snapshot);
    const auto width_around = [&, with = with, without = without](int middle) {
        int width = 0;
        for (int y = middle - 40; y < middle + 40; ++y)
            width += with.at(160, y) != without.at(160, y) ? 1 : 0;
        return width;
    };
    // A smooth edge adds a pixel.
    EXPECT_GT(width_around(170), 6);
    EXPECT_NEAR(width_around(70) - 1, 2 * (width_around(170) - 1), 2);

    EXPECT_NEAR(scale_.high, 2.5 * std::sqrt((16 + 64 + 1 + 1) / 4.0), 1e-12);
    const Vec3 expected{ramp_color(ramp_of(view_.color_map), 8 / scale_.high)};
    EXPECT_LT(distance(Vec3(at(with, {5, 7.5, 9})), expected), 3);
    EXPECT_FALSE(scale_.negative);
}

TEST_F(Chains, ShowThroughTheSpheresInFrontButNotThroughACut) {
    Snapshot snapshot = spheres_at({{4, 5, 3}, {6, 5, 3}, {5, 5, 7}}, 1);
    snapshot.spheres[2].radius = 2.5;
    snapshot.contacts = listed({pressing(1, sphere(2), {1, 0, 0}, 1)});
    const auto [with, without] = pictures(snapshot);
    EXPECT_GT(change_at(with, without, {5, 5, 3}), 60);
    view_ = {.cut = Axis::z, .cut_reversed = true, .forces = true};
    const auto [cut, bare] = pictures(snapshot);
    EXPECT_EQ(cut.pixels, bare.pixels);
}

TEST_F(Chains, EndAtAWallAndDoNotSpanAPeriodicBox) {
    Snapshot snapshot = spheres_at({{1, 1, 5}, {9, 1, 5}}, 1);
    snapshot.box.periodic = {true, false, false};
    snapshot.contacts = listed({pressing(1, sphere(2), {-1, 0, 0}, 1),
                                pressing(1, {Partner::Kind::wall, 2}, {0, -1, 0}, 1)});
    const auto [with, without] = pictures(snapshot);
    for (const Vec3 point : {Vec3{0.5, 1, 5}, Vec3{9.5, 1, 5}, Vec3{1, 0.4, 5}})
        EXPECT_GT(change_at(with, without, point), 60) << point.x;
    for (const Vec3 point : {Vec3{5, 1, 5}, Vec3{1, -0.5, 5}, Vec3{9, 0.4, 5}})
        EXPECT_EQ(change_at(with, without, point), 0) << point.x;
}

TEST_F(Chains, AreGreenWhereAContactPulls) {
    Snapshot snapshot = spheres_at({{4, 5, 5}, {6, 5, 5}}, 1);
    snapshot.contacts = listed({pressing(1, sphere(2), {1, 0, 0}, -1)});
    const glm::ivec3 color = at(pictures(snapshot).first, {5, 5, 5});
    EXPECT_GT(color.g, std::max(color.r, color.b) + 40);
    EXPECT_TRUE(scale_.negative);
}

}  // namespace
}  // namespace carom::test
