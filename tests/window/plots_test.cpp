#include "carom/io.hpp"
#include "window/desktop.hpp"

namespace carom::test {
namespace {

using WindowPlots = Desktop;

TEST_F(WindowPlots, ShowExportAndAreSavedWithTheScene) {
    folder_.write("carom-energy.csv", "mine");
    open("cradle --paused --set view.plot=energy");
    ASSERT_TRUE(eventually([&] { return shows("plot.chart.energy"); }));
    click("plot.export");
    ASSERT_TRUE(eventually([&] { return exists(folder_ / "carom-energy-2.csv"); }));
    EXPECT_EQ(folder_.read("carom-energy.csv"), "mine");
    EXPECT_EQ(folder_.read("carom-energy-2.csv"),
              "time,kinetic,potential,dissipated,added,balance\n0,4.5,0,0,0,4.5\n");

    click("fold.plots");
    for (const std::string plot : {"path", "momentum"}) {
        click("view.plot." + plot);
        ASSERT_TRUE(eventually([&] { return shows("plot.chart." + plot); })) << plot;
        move_to(place_of("plot.chart." + plot));
    }
    EXPECT_FALSE(shows("view.plot.rdf"));
    EXPECT_EQ(quit().view.plot, Plot::momentum);
}

TEST_F(WindowPlots, AGasOffersEachOfItsOwnInTheList) {
    open("gas --paused --set fill.count=100");
    const Words plots{"temperature", "pressure",         "pv",  "speeds",
                      "rdf",         "structure_factor", "msd", "density"};
    click("step");
    for (std::size_t i = 0; i < plots.size(); ++i) {
        click("plot.pick");
        click("plot.pick." + std::to_string(3 + i));
        ASSERT_TRUE(eventually([&] { return shows("plot.chart." + plots[i]); })) << plots[i];
        move_to(place_of("plot.chart." + plots[i]));
    }
    EXPECT_EQ(quit().view.plot, Plot::density);
}

}  // namespace
}  // namespace carom::test
