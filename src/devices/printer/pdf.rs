//! A printout as PDF: each page is one image, under invisible text that can be searched and copied.

use miniz_oxide::deflate::compress_to_vec_zlib;
use pdf_writer::types::{SystemInfo, TextRenderingMode, UnicodeCmap};
use pdf_writer::{Content, Filter, Name, Pdf, Rect, Ref, Str, TextStr};
use rayon::prelude::*;

use super::Printout;
use super::layout::Page;
use crate::devices::Font;
use crate::machine::picture::{PaperSize, Size, rect};

const FONT: Name = Name(b"Text");
const IMAGE: Name = Name(b"Page");
/// The width of each of Courier's characters, as a share of its size.
const COURIER_WIDTH: f32 = 0.6;
const COMPRESSION: u8 = 4;
/// In points. Office printers can print to within half an inch of the edge.
const MARGIN: f32 = 36.0;

/// The font's characters in order, so that a character's code is its index after the 32 control codes.
struct Encoding(Vec<char>);

impl Encoding {
    fn code(&self, c: char) -> u8 {
        self.0.binary_search(&Font::printer().nearest(c)).map_or(b'?', |index| (index + 32) as u8)
    }
}

impl Printout {
    /// Renders the printout as a PDF file, calling `progress` once for each page drawn.
    /// With no paper given, a page is the printer's own sheet.
    pub fn pdf(&self, paper: Option<PaperSize>, progress: &(dyn Fn() + Sync)) -> Vec<u8> {
        // The copy frees the compressor's buffer, which is many times larger than what it holds.
        let image = |page| compress_to_vec_zlib(&self.packed(page), COMPRESSION).as_slice().to_vec();
        let images: Vec<Vec<u8>> = self.pages.par_iter().map(image).inspect(|_| progress()).collect();
        let mut counter = Ref::new(1);
        let [catalog, tree, font, to_unicode, info] = [(); 5].map(|()| counter.bump());
        let page_ids: Vec<[Ref; 3]> = self.pages.iter().map(|_| [(); 3].map(|()| counter.bump())).collect();
        let encoding = Encoding(Font::printer().repertoire().collect());

        let mut pdf = Pdf::new();
        pdf.catalog(catalog).pages(tree);
        pdf.pages(tree).kids(page_ids.iter().map(|ids| ids[0])).count(page_ids.len() as i32);
        pdf.document_info(info).title(TextStr(&self.title)).producer(TextStr("baudcade"));
        let widths = [1000.0 * COURIER_WIDTH; 224];
        pdf.type1_font(font)
            .base_font(Name(b"Courier"))
            .first_char(32)
            .last_char(255)
            .widths(widths)
            .to_unicode(to_unicode);
        let system = SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };
        let mut map = UnicodeCmap::<u8>::new(Name(b"Custom"), system);
        for &c in &encoding.0 {
            map.pair(encoding.code(c), c);
        }
        pdf.cmap(to_unicode, &map.finish());

        let sheet = self.spec.sheet;
        let palette = self.palette();
        let (media, placing) = self.placed_on(paper);
        for ((page, dots), &[id, contents, image]) in self.pages.iter().zip(images).zip(&page_ids) {
            let mut writer = pdf.page(id);
            writer.parent(tree).contents(contents);
            writer.media_box(media);
            let mut resources = writer.resources();
            resources.fonts().pair(FONT, font);
            resources.x_objects().pair(IMAGE, image);
            drop(resources);
            drop(writer);

            let stream = compress_to_vec_zlib(&self.contents(page, placing, &encoding), COMPRESSION);
            pdf.stream(contents, &stream).filter(Filter::FlateDecode);

            let mut writer = pdf.image_xobject(image, &dots);
            writer.width(sheet.width).height(sheet.height).bits_per_component(self.bits() as i32);
            writer.color_space().indexed(Name(b"DeviceRGB"), palette.len() as i32 / 3 - 1, &palette);
            writer.filter(Filter::FlateDecode);
        }
        pdf.finish()
    }

    fn points(&self, dots: i32) -> f32 {
        dots as f32 * 72.0 / self.spec.dots_per_inch as f32
    }

    /// A page's size, and the transform that puts the printer's sheet on it: centred, and shrunk if its ink would pass
    /// the margins.
    fn placed_on(&self, paper: Option<PaperSize>) -> (Rect, [f32; 6]) {
        let spec = &self.spec;
        let Size { width, height } = spec.sheet;
        let [short, long] = match paper {
            None => {
                return (Rect::new(0.0, 0.0, self.points(width), self.points(height)), [1.0, 0.0, 0.0, 1.0, 0.0, 0.0]);
            }
            Some(PaperSize::Letter) => [612.0, 792.0],
            Some(PaperSize::A4) => [595.28, 841.89],
        };
        let [across, down] = if width > height { [long, short] } else { [short, long] };
        // Fanfold paper's stripes and holes are ink too.
        let ink = match spec.fanfold {
            Some(_) => rect(0, 0, width, height),
            None => rect(
                spec.left,
                spec.top - 3 * spec.pitch,
                spec.columns as i32 * Font::printer().cell.width,
                (spec.lines as i32 + 3) * spec.pitch,
            ),
        };
        let scale = ((across - 2.0 * MARGIN) / self.points(ink.width))
            .min((down - 2.0 * MARGIN) / self.points(ink.height))
            .min(1.0);
        let x = across / 2.0 - scale * self.points(ink.x + ink.width / 2);
        let y = down / 2.0 - scale * self.points(height - ink.y - ink.height / 2);
        (Rect::new(0.0, 0.0, across, down), [scale, 0.0, 0.0, scale, x, y])
    }

    fn contents(&self, page: &Page, placing: [f32; 6], encoding: &Encoding) -> Vec<u8> {
        let sheet = self.spec.sheet;
        let capital = Font::printer().capital;
        let mut content = Content::new();
        content.transform(placing).save_state().transform([
            self.points(sheet.width),
            0.0,
            0.0,
            self.points(sheet.height),
            0.0,
            0.0,
        ]);
        content.x_object(IMAGE).restore_state();
        content.begin_text().set_text_rendering_mode(TextRenderingMode::Invisible);
        for lettering in self.letterings(page).iter().filter(|lettering| !lettering.text.trim().is_empty()) {
            let baseline = lettering.at.y + (capital.y + capital.height) * lettering.scale;
            content.set_font(FONT, self.points(lettering.advance) / COURIER_WIDTH);
            content.set_text_matrix([
                1.0,
                0.0,
                0.0,
                1.0,
                self.points(lettering.at.x),
                self.points(sheet.height - baseline),
            ]);
            content.show(Str(&lettering.text.chars().map(|c| encoding.code(c)).collect::<Vec<u8>>()));
        }
        content.end_text();
        content.finish().into_vec()
    }
}
