#include "carom/io.hpp"
#include "window/desktop.hpp"

namespace carom::test {
namespace {

using WindowPlots = Desktop;

TEST_F(WindowPlots, ShowExportAndAreSavedWithTheScene) {
    folder_.write("carom-energy.csv", "mine");
    open("cradle --paused");
    ASSERT_TRUE(eventually([&] { return shows("plot.chart.energy"); }));
    click("plot.export");
    ASSERT_TRUE(eventually([&] { return exists(folder_ / "carom-energy-2.csv"); }));
    EXPECT_EQ(folder_.read("carom-energy.csv"), "mine");
    EXPECT_EQ(folder_.read("carom-energy-2.csv"),
              "time,kinetic,potential,dissipated,added,balance\n0,4.5,0,0,0,4.5\n");

    for (const std::string plot : {"temperature", "speeds", "rdf", "msd", "density"}) {
        click("plot." + plot);
        ASSERT_TRUE(eventually([&] { return shows("plot.chart." + plot); })) << plot;
        move_to(place_of("plot.chart." + plot));
    }
    EXPECT_EQ(quit().view.plot, Plot::density);
}

}  // namespace
}  // namespace carom::test
