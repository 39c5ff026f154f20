use super::*;
use crate::devices::{Font, Tube, TubeKind};
use crate::machine::picture::{Rect, Rgb, point, rect};

const PANEL: Size = Size { width: 512, height: 480 };
const TUBE: Tube = Tube { area: rect(0, 0, 512, 480), scan_lines: 480, kind: TubeKind::Monochrome };
const WINDOW: Size = Size { width: 800, height: 600 };

fn painter() -> Painter {
    Painter::new(Layout::new(PANEL, Some(TUBE), Look::Period, WINDOW))
}

fn panel_with(text: &str) -> Frame {
    let mut panel = Frame::new(PANEL, Rgb(0, 0, 0));
    panel.text(point(100, 200), 1, text, Font::screen(), Rgb(0, 255, 48));
    panel
}

fn brightest_green(painter: &Painter, part: Rect) -> u32 {
    let area = painter.layout.locate(part).unwrap();
    area.spans(WINDOW).flatten().map(|index| painter.canvas.frame.pixels[index] >> 8 & 255).max().unwrap()
}

#[test]
fn what_is_erased_fades_and_then_leaves_no_trace() {
    let letter = rect(100, 200, 6, 12);
    let mut moving = painter();
    moving.paint(panel_with("H"), Duration::ZERO);
    assert!(!moving.is_fading());
    let mut greens = vec![brightest_green(&moving, letter)];
    for milliseconds in [1000, 1030, 1060, 1200] {
        moving.paint(panel_with("  H"), Duration::from_millis(milliseconds));
        greens.push(brightest_green(&moving, letter));
    }
    assert!(greens[0] > 240 && greens[1] < 140 && greens.is_sorted_by(|one, next| one > next), "{greens:?}");
    assert!(!moving.is_fading());

    let mut still = painter();
    still.paint(panel_with("  H"), Duration::ZERO);
    assert!(moving.canvas.frame.pixels == still.canvas.frame.pixels);
}

#[test]
fn only_the_rows_near_a_change_are_painted() {
    let mut painter = painter();
    painter.paint(panel_with("A"), Duration::ZERO);
    painter.canvas.take_damage();
    painter.paint(panel_with("A"), Duration::from_secs(1));
    assert!(painter.canvas.take_damage().is_empty());
    painter.paint(panel_with("AB"), Duration::from_secs(2));
    let rows: usize = painter.canvas.take_damage().into_iter().map(|run| run.len()).sum();
    assert!((8..60).contains(&rows), "{rows}");
}

#[test]
fn the_picture_keeps_its_shape_and_nearly_fills_the_window() {
    for look in [Look::Period, Look::Sharp] {
        for (width, height) in [(800, 600), (1366, 768), (1920, 1080), (600, 1000)] {
            let layout = Layout::new(PANEL, Some(TUBE), look, Size { width, height });
            let picture = layout.locate(TUBE.area).unwrap();
            assert!((picture.width * 480 / 512 - picture.height).abs() <= 1, "{picture:?}");
            assert!(picture.width * 10 > width * 9 || picture.height * 10 > height * 9, "{picture:?}");
            for (_, button) in layout.buttons() {
                assert!(button.x >= picture.x + picture.width || button.y >= picture.y + picture.height);
                assert!(button.x + button.width <= width && button.y + button.height <= height);
            }
        }
    }
}

#[test]
fn a_window_of_any_size_can_be_painted() {
    let television = Tube { area: rect(0, 10, 400, 460), scan_lines: 230, kind: TubeKind::Television };
    for tube in [None, Some(TUBE), Some(television)] {
        for (width, height) in [(1, 1), (2, 300), (900, 3), (40, 30)] {
            let mut painter = Painter::new(Layout::new(PANEL, tube, Look::Period, Size { width, height }));
            painter.paint(panel_with("A"), Duration::ZERO);
            painter.paint_plate(Plate::default());
            paint_card(&Vec::new(), &mut painter.canvas);
            assert_eq!(painter.canvas.frame.pixels.len(), (width * height) as usize);
        }
    }
}
