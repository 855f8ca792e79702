#include <nlohmann/json.hpp>

#include "io/trajectory.hpp"
#include "support/process.hpp"
#include "support/scenes.hpp"

namespace carom::test {
namespace {

class Samples : public testing::Test {
protected:
    void SetUp() override {
        if (folder_.empty())
            GTEST_SKIP() << "configure with -DCAROM_SAMPLES=FOLDER to read other programs' files";
    }
    std::filesystem::path folder_ = CAROM_SAMPLES;
};

struct Row {
    enum : std::size_t { file, format = 5, trait, frames, first, last, centroid, radius };
};

void expect_first_frame(const Snapshot& first, const std::vector<std::string>& row) {
    ASSERT_EQ(first.spheres.size(), std::stoul(row[Row::first]));
    Vec3 centroid{0};
    double radius = 0;
    for (const Particle& sphere : first.spheres) {
        centroid += sphere.position / std::stod(row[Row::first]);
        radius += sphere.radius / std::stod(row[Row::first]);
    }
    const std::vector<std::string> parts = split(row[Row::centroid], ',');
    for (int axis = 0; axis < 3; ++axis) {
        const double expected = std::stod(parts[axis]);
        EXPECT_NEAR(centroid[axis], expected, 1e-9 * std::abs(expected) + 1e-15);
    }
    if (row[Row::radius] == "-") return;
    EXPECT_NEAR(radius, std::stod(row[Row::radius]), 1e-9 * radius);
}

TEST_F(Samples, HoldWhatTheirManifestSays) {
    const std::vector<std::string> lines = split(read_file(folder_ / "manifest.tsv"), '\n');
    ASSERT_GE(lines.size(), 17);
    for (const std::string& line : std::span(lines).subspan(1)) {
        const std::vector<std::string> row = split(line, '\t');
        SCOPED_TRACE(row.at(Row::file));
        const auto open = [&] { return open_trajectory(folder_ / row[Row::file]); };
        if (row.at(Row::trait).starts_with("TRUNCATED")) {
            EXPECT_THAT(error_from(open), mentions("declares 384 spheres but holds 382"));
            continue;
        }
        const auto trajectory = open();
        EXPECT_EQ(trajectory->file().format(), row[Row::format]);
        expect_first_frame(trajectory->snapshot(0), row);
        const std::size_t last = trajectory->find(-1);
        EXPECT_EQ(last + 1, std::stoul(row[Row::frames]));
        EXPECT_EQ(trajectory->snapshot(last).spheres.size(), std::stoul(row[Row::last]));
    }
}

TEST_F(Samples, FromExaDemRun) {
    const Folder work;
    for (const auto& [name, more] :
         {std::pair{"exadem_dem_pos_vel_000008000.xyz", " --set import.radius=0.117"},
          std::pair{"exadem_735.xyz", " --set import.temperature=1 --set import.radius=0.5"}}) {
        copy_file(folder_ / name, work / name);
        const Outcome run =
            run_carom(std::string("run ") + name + " --time 0.2 --json" + more, work);
        ASSERT_EQ(run.status, 0) << run.err;
        const auto summary = nlohmann::json::parse(run.out);
        EXPECT_GT(summary["collisions"], 100);
        EXPECT_NEAR(summary["energy_error"].get<double>(), 0, 1e-12);
        EXPECT_LT(summary["max_overlap"], 1e-9);
    }
}

}  // namespace
}  // namespace carom::test
