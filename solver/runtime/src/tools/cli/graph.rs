//! `graph`.

use std::format;
use std::io::Write;

use clap::ArgMatches;

use super::Exit;
use super::arguments::Format;
use super::failure::Failure;
use super::origin::Chosen;
use super::words::note;
use crate::tools::page::{self, Listing};
use crate::tools::view::View;
use crate::{Picture, PictureError};

const RAISE: &str = "`--limit N` draws up to N states";

pub fn graph(view: &dyn View, chosen: Chosen, options: &ArgMatches, out: &mut dyn Write) -> Result<Exit, Failure> {
    let (format, limit) = (*options.get_one("format").expect("it has a default"), options.get_one("limit").copied());
    let cut_to = match format {
        Format::Dot | Format::Mermaid => {
            let picture = Picture::of_origin(view, &chosen.first(view)?, limit.unwrap_or(Picture::DEFAULT_LIMIT));
            let picture = picture.map_err(|error| match error {
                PictureError::Fault(fault) => fault.into(),
                _ => Failure::new(error).help(RAISE),
            })?;
            let text = if matches!(format, Format::Dot) { picture.dot() } else { picture.mermaid() };
            out.write_all(text.as_bytes())?;
            (!picture.is_whole()).then(|| "the best solution and its neighbours".into())
        }
        Format::Json | Format::Html => {
            let listing = Listing::of(view, &chosen.all(view)?, &[], limit.unwrap_or(page::DEFAULT_LIMIT))?;
            listing.contradiction().map_or(Ok(()), |text| Err(Failure::new(text)))?;
            match format {
                Format::Json => page::write_json(&listing, out)?,
                _ => page::write_html(&listing, None, out)?,
            }
            listing.share()
        }
    };
    out.flush()?;
    if view.facts().bound.is_some() {
        note("The graph keeps within the bound, and so do its distances and dead ends.");
    }
    if let Some(part) = cut_to {
        note(&format!("The graph is cut to {part}; {RAISE}."));
    }
    Ok(Exit::Done)
}
