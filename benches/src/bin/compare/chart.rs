//! The ratios as an SVG bar chart. The axis is logarithmic, and losses point left from 1×.

use crate::row::{Row, Verdict};
use crate::table::times;

const WIDTH: f64 = 820.0;
const PLOT_LEFT: f64 = 230.0;
const PLOT_RIGHT: f64 = WIDTH - 70.0;
const PLOT_TOP: f64 = 84.0;
const LINE: f64 = 24.0;

const LEGEND: [(Verdict, &str, &str); 4] = [
    (Verdict::Reached, "#2a7ab9", "Reached its aim"),
    (Verdict::Short, "#e0a030", "Short of its aim"),
    (Verdict::Loss, "#c8402f", "Loss"),
    (Verdict::NoAim, "#98a2ab", "No aim"),
];

fn text(x: f64, y: f64, anchor: &str, words: &str) -> String {
    format!("<text x=\"{x:.1}\" y=\"{y:.1}\" text-anchor=\"{anchor}\">{words}</text>\n")
}

fn rectangle(x: f64, y: f64, width: f64, height: f64, colour: &str) -> String {
    format!("<rect x=\"{x:.1}\" y=\"{y:.1}\" width=\"{width:.1}\" height=\"{height:.1}\" fill=\"{colour}\"/>\n")
}

pub fn draw(rows: &[Row]) -> String {
    let bars: Vec<_> = rows.iter().filter_map(|row| Some((row.workload, row.ratio?, row.verdict()?))).collect();
    let powers = || bars.iter().flat_map(|(workload, ratio, _)| [*ratio, workload.reach.unwrap_or(1.0)]).map(f64::log2);
    let (lowest, highest) = (powers().fold(-1.0, f64::min).floor(), powers().fold(1.0, f64::max).ceil());
    let x = |ratio: f64| PLOT_LEFT + (ratio.log2() - lowest) / (highest - lowest) * (PLOT_RIGHT - PLOT_LEFT);
    let plot_height = LINE * bars.len() as f64;
    let height = PLOT_TOP + plot_height + 36.0;

    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" \
         viewBox=\"0 0 {WIDTH} {height}\" font-family=\"sans-serif\" font-size=\"13\" fill=\"#1f2328\">\n"
    );
    svg += &rectangle(0.0, 0.0, WIDTH, height, "#ffffff");
    svg += "<text x=\"20\" y=\"30\" font-size=\"17\">The best peer's time over Leveret's (higher is better)</text>\n";
    for (index, (_, colour, meaning)) in LEGEND.iter().enumerate() {
        let left = 20.0 + 150.0 * index as f64;
        svg += &rectangle(left, 48.0, 12.0, 12.0, colour);
        svg += &text(left + 18.0, 59.0, "start", meaning);
    }
    svg += &rectangle(625.0, 45.0, 2.0, 18.0, "#1f2328");
    svg += &text(638.0, 59.0, "start", "The aim");

    let stride = 1 + (highest - lowest) as i32 / 12;
    for power in (lowest as i32..=highest as i32).filter(|power| power % stride == 0) {
        let ratio = 2f64.powi(power);
        svg += &rectangle(x(ratio) - 0.5, PLOT_TOP, 1.0, plot_height, if power == 0 { "#6e7781" } else { "#e1e4e8" });
        let label = if power < 0 { format!("1/{}×", ratio.recip()) } else { format!("{ratio}×") };
        svg += &text(x(ratio), PLOT_TOP + plot_height + 18.0, "middle", &label);
    }
    for (index, &(workload, ratio, verdict)) in bars.iter().enumerate() {
        let top = PLOT_TOP + LINE * index as f64;
        let colour = LEGEND.iter().find(|entry| entry.0 == verdict).map_or("none", |entry| entry.1);
        svg += &text(PLOT_LEFT - 16.0, top + 16.5, "end", workload.name);
        svg += &rectangle(x(ratio.min(1.0)), top + 5.0, (x(ratio) - x(1.0)).abs(), 14.0, colour);
        if let Some(reach) = workload.reach {
            svg += &rectangle(x(reach) - 1.0, top + 2.0, 2.0, 20.0, "#1f2328");
        }
        svg += &text(x(ratio.max(workload.reach.unwrap_or(1.0))) + 7.0, top + 16.5, "start", &times(ratio));
    }
    svg + "</svg>\n"
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::row::tests::row;

    #[test]
    fn a_loss_points_left_from_level_in_its_own_colour() {
        // The axis runs from a half to two, so 1× lies in the middle of the plot.
        let svg = draw(&[row("iterate", &[&[2.0, 1.0]])]);
        let bar = rectangle(PLOT_LEFT, PLOT_TOP + 5.0, (PLOT_RIGHT - PLOT_LEFT) / 2.0, 14.0, LEGEND[2].1);
        assert!(svg.contains(&bar), "{svg}");
    }
}
