#include <fmt/format.h>

#include <csignal>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "model/codec.hpp"
#include "support/process.hpp"
#include "support/scenes.hpp"

namespace carom::test {
namespace {

const std::string plotted_gas =
    "run gas --set fill.count=600 --set box.periodic=true --set box.size=12 "
    "--set view.selected=5 --set sensor.name=left --set sensor.region=[[0,0,0],[3,8,8]] ";

class PlotOption : public testing::Test {
protected:
    Outcome carom(const std::string& arguments) { return run_carom(arguments, folder_); }
    Words rows(const std::string& name) const { return split(folder_.read(name), '\n'); }
    Folder folder_;
};

TEST_F(PlotOption, GivesEveryPlotTheSameOnAnyNumberOfThreads) {
    const auto names = std::span(words_for<Plot>).subspan(1);
    for (const std::string threads : {"1", "2"}) {
        std::string plots;
        for (const std::string_view name : names)
            plots += fmt::format(" --plot {0}={0}{1}.csv", name, threads);
        const Outcome outcome = carom(
            fmt::format("{}--time 1 --every 0.25 --threads {}{}", plotted_gas, threads, plots));
        ASSERT_EQ(outcome.status, 0) << outcome.err;
        EXPECT_THAT(outcome.err, mentions("At contact, against Carnahan–Starling"));
    }
    for (const std::string_view name : names) {
        EXPECT_GE(rows(std::string(name) + "1.csv").size(), 4) << name;
        EXPECT_EQ(rows(std::string(name) + "1.csv"), rows(std::string(name) + "2.csv")) << name;
    }
}

TEST_F(PlotOption, SaysAShareInPerCentAndACountInFull) {
    const Outcome outcome =
        carom(plotted_gas + "--time 10 --every 1 --plot pressure=p.csv --plot energy=e.csv --json");
    const auto summary = nlohmann::json::parse(outcome.out);
    EXPECT_THAT(outcome.err, testing::ContainsRegex("Its standard error: [0-9.]+%\n"));
    const auto impacts = summary["collisions"].get<std::int64_t>();
    ASSERT_GT(impacts, 1000);
    EXPECT_THAT(outcome.err, mentions(": " + with_commas(impacts) + "\n"));
}

TEST_F(PlotOption, ChangesNeitherTheRunNorItsLog) {
    const auto outputs = [&](const std::string& more) {
        EXPECT_EQ(carom(plotted_gas + "--time 1 --out a.dump --log log.csv" + more).status, 0);
        const Words log = rows("log.csv");
        EXPECT_EQ(log.size(), 2);
        const Words header = split(log.at(0), ',');
        Words cells = split(log.at(1), ',');
        cells.at(std::ranges::find(header, "seconds") - header.begin()) = folder_.read("a.dump");
        return cells;
    };
    EXPECT_TRUE(outputs("") == outputs(" --plot pressure=p.csv"));
    EXPECT_EQ(rows("p.csv").size(), 1 + 101);
}

TEST_F(PlotOption, WithoutATimeTakesTheFramesOfAFile) {
    ASSERT_EQ(carom(plotted_gas + "--time 1 --every 0.25 --out a.xyz --plot rdf=run.csv").status,
              0);
    ASSERT_EQ(carom("run a.xyz --plot rdf=file.csv").status, 0);
    EXPECT_EQ(rows("file.csv"), rows("run.csv"));
    ASSERT_EQ(carom("run a.xyz --frame 3 --plot msd=late.csv").status, 0);
    EXPECT_THAT(rows("late.csv"), testing::ElementsAre(testing::_, testing::StartsWith("0.75,0"),
                                                       testing::StartsWith("1,")));
}

TEST_F(PlotOption, RefusesBeforeItRunsAndLeavesNothing) {
    folder_.write("a.csv", "x,y,z,radius\n1,1,1,0.5\n");
    for (const auto& [arguments, status, words] : {
             std::tuple{"gas --time 1e9 --plot rdff=g.csv", 2, "did you mean \"rdf\""},
             {"gas --time 1e9 --plot rdf", 2, "NAME=FILE"},
             {"gas --plot rdf=g.csv", 2, "--time is required"},
             {"a.csv --plot rdf=g.csv --out b.xyz", 2, "--time"},
             {"gas --time 1e9 --plot rdf=g.png", 1, "end the name with .csv"},
             {"gas --time 1e9 --plot sensors=g.csv", 1, "needs a sensor"},
             {"gas --time 1e9 --plot path=g.csv", 1, "view.selected"},
             {"gas --time 1e9 --plot rdf=g.csv --log g.csv", 1, "g.csv"},
             {"a.csv --plot density=a.csv", 1, "replace the input"},
             {"a.csv --plot pressure=g.csv", 1, "simulate"},
             {"a.csv --plot rdf=g.csv", 1, "two spheres"},
         }) {
        const Outcome outcome = carom(std::string("run ") + arguments);
        EXPECT_EQ(outcome.status, status) << arguments;
        EXPECT_THAT(outcome.err, mentions(words)) << arguments;
        EXPECT_THAT(folder_.names(), testing::ElementsAre("a.csv")) << arguments;
    }
}

TEST_F(PlotOption, AnInterruptedRunKeepsItsPlotBesideAnOlderOne) {
    folder_.write("e.csv", "older");
    Process process(carom_command("run gas --time 1e9 --plot energy=e.csv --checkpoint c.carom"),
                    folder_.path());
    ASSERT_TRUE(eventually([&] { return exists(folder_ / "c.carom"); }));
    process.signal(SIGINT);
    EXPECT_THAT(process.wait().err, mentions("kept the plot so far in e.unfinished-1.csv"));
    EXPECT_EQ(folder_.read("e.csv"), "older");
    EXPECT_THAT(rows("e.unfinished-1.csv").at(1), testing::StartsWith("0,"));
}

}  // namespace
}  // namespace carom::test
