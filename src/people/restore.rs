//! Keeping away the ways into a class that were closed after a backup was made.

use super::{
    classes::{self, Class, ClassStatus},
    roster,
};
use crate::{
    accounts::pupils,
    db::{self, Tx, fetch_optional},
    feature::Restore,
    player::{ClassId, PlayerId},
};

/// Slips and links work only if they are known to have lasted.
pub async fn adjust_classes(tx: &mut Tx, restore: &mut Restore) -> db::Result<()> {
    for class in classes::all(tx).await? {
        for pupil in roster::ids(tx, class.id).await? {
            adjust_pupil(tx, restore, pupil, class.id).await?;
        }
        let (id, sql) = (class.id, "SELECT * FROM classes WHERE id = $1");
        let later: Option<Class> =
            restore.ask_later(async |later| fetch_optional!(later, sql, id)).await.flatten();
        let Some(later) = later else {
            classes::save(tx, &Class { join_token: None, ..class }).await?;
            continue;
        };
        if later.status == ClassStatus::Erased {
            // `accounts` keeps its pupils deleted.
            classes::erase(tx, id).await?;
            restore.count("Classes that stay erased", 1);
            continue;
        }
        classes::save(tx, &later).await?;
        let Some(stayed) = restore.ask_later(async |later| classes::members(later, id).await).await
        else {
            continue;
        };
        for member in classes::members(tx, id).await? {
            if !stayed
                .iter()
                .any(|later| later.id == member.id && later.is_teacher >= member.is_teacher)
            {
                classes::remove_member(tx, id, member.id).await?;
                restore.count("Teachers and members who stay out of a class", 1);
            }
        }
    }
    Ok(())
}

async fn adjust_pupil(
    tx: &mut Tx,
    restore: &mut Restore,
    pupil: PlayerId,
    class: ClassId,
) -> db::Result<()> {
    let sql =
        "SELECT p.class_id, r.slip_hash FROM players p LEFT JOIN roster r ON r.player_id = p.id
               WHERE p.id = $1 AND p.status <> 'DELETED'";
    let later: Option<(Option<ClassId>, Option<Vec<u8>>)> =
        restore.ask_later(async |later| fetch_optional!(later, sql, pupil)).await.flatten();
    let slip = match later {
        Some((None, _)) => {
            restore.count("Pupils who stay released", 1);
            return roster::release(tx, pupil).await;
        }
        Some((Some(same), slip)) if same == class => slip,
        Some((Some(other), slip)) if classes::find(tx, other).await?.is_some() => {
            pupils::move_to(tx, pupil, other).await?;
            slip
        }
        _ => None,
    };
    if roster::set_slip(tx, pupil, slip.as_deref()).await? && slip.is_none() {
        restore.count("Slips that must be printed again", 1);
    }
    Ok(())
}
