//! The rules of `docs/architecture.md`, checked against the source and the schema.

use std::collections::{BTreeMap, BTreeSet};

use crate::support::{Site, captures, production_sources, statements};

/// From top to bottom. A module may use itself and those on later lines.
const LAYERS: &[&str] = &[
    "main",
    "lib",
    "cli",
    "server",
    "live",
    "admin classes lobby profile seasons",
    "lifecycle viewers",
    "push",
    "daily tournaments",
    "games",
    "duel bluff blackjack",
    "matches",
    "people",
    "rankings",
    "notifications",
    "accounts",
    "boards site_settings",
    "feature",
    "web",
    "db",
    "config",
    "cards clock player seed token",
];

fn layer(module: &str) -> Option<usize> {
    LAYERS.iter().position(|line| line.split(' ').any(|name| name == module))
}

fn may_use(user: &str, used: &str) -> bool {
    user == used || layer(user) < layer(used)
}

/// Each top-level module's source, without its unit tests.
fn modules() -> BTreeMap<String, String> {
    let mut modules = BTreeMap::<String, String>::new();
    for (path, text) in production_sources() {
        let name = path.iter().next().unwrap().to_str().unwrap().trim_end_matches(".rs");
        *modules.entry(name.into()).or_default() += &text;
    }
    modules
}

/// The SQL of every module but `db`, which works on any table and has a dialect for each database.
fn feature_statements() -> Vec<(String, String)> {
    let features = modules().into_iter().filter(|(name, _)| name != "db");
    let each = |(name, source): (String, String)| {
        statements(&source).into_iter().map(move |sql| (name.clone(), sql))
    };
    features.flat_map(each).collect()
}

/// The modules that write to each table.
fn writers() -> BTreeMap<String, BTreeSet<String>> {
    let mut writers = BTreeMap::<_, BTreeSet<_>>::new();
    for (module, sql) in feature_statements() {
        for table in captures(r"^(?:INSERT INTO|UPDATE|DELETE FROM) ([a-z_]+)", &sql) {
            writers.entry(table).or_default().insert(module.clone());
        }
    }
    // Only triggers write to these.
    for (table, owner) in
        [("score_counts", "boards"), ("match_counts", "matches"), ("match_seats", "matches")]
    {
        writers.entry(table.into()).or_default().insert(owner.into());
    }
    writers
}

/// The top-level modules that are named after `crate::`, alone or in braces.
fn imports(source: &str) -> BTreeSet<String> {
    names_after("crate::", source)
}

fn names_after(prefix: &str, source: &str) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for rest in source.split(prefix).skip(1) {
        let (mut depth, mut expects_name) = (0, true);
        for word in rest.split_inclusive(|c: char| !c.is_alphanumeric() && c != '_') {
            let name = word.trim_end_matches(|c: char| !c.is_alphanumeric());
            if expects_name && !name.is_empty() {
                names.insert(name.to_owned());
                expects_name = false;
            }
            depth += i32::from(word.ends_with('{')) - i32::from(word.ends_with('}'));
            expects_name |= depth == 1 && word.ends_with(',');
            if depth == 0 {
                break;
            }
        }
    }
    names
}

#[test]
fn imports_run_only_down_the_layers() {
    assert_eq!(
        imports("use crate::{a::{b, c}, d};\ncrate::e::f(g)"),
        ["a", "d", "e"].map(String::from).into()
    );
    for (module, source) in modules() {
        assert!(layer(&module).is_some(), "{module} is in no layer");
        for used in imports(&source) {
            assert!(may_use(&module, &used), "{module} imports {used}");
        }
    }
}

/// Each file or subfolder in a module's folder, with the others there that it names after `super::`.
fn uses_within(module: &str) -> BTreeMap<String, BTreeSet<String>> {
    let mut files = BTreeMap::new();
    for (path, text) in production_sources() {
        let name = path.to_str().unwrap().trim_end_matches(".rs").trim_end_matches("/mod");
        if let Some(name) = name.strip_prefix(module) {
            files.insert(name.trim_start_matches('/').to_owned(), text);
        }
    }
    let root = files.remove("").unwrap();
    files.retain(|name, _| !name.contains('/'));
    // A name that `mod.rs` has imported stands for the file that it comes from.
    let comes_from = |name: &String, file: &String| {
        name == file || names_after(&format!("use {file}::"), &root).contains(name)
    };
    let uses = files.iter().map(|(user, text)| {
        let names = names_after("super::", text);
        let used = files.keys().filter(|file| names.iter().any(|name| comes_from(name, file)));
        (user.clone(), used.filter(|file| *file != user).cloned().collect())
    });
    uses.collect()
}

#[test]
fn the_files_of_a_module_import_each_other_in_no_circle() {
    assert!(uses_within("db")["transaction"].contains("conn"));
    for module in ["accounts", "blackjack", "config", "db", "push", "server", "web"] {
        let mut uses = uses_within(module);
        while let Some(leaf) =
            uses.iter().find(|(_, used)| used.is_empty()).map(|(name, _)| name.clone())
        {
            uses.remove(&leaf);
            for used in uses.values_mut() {
                used.remove(&leaf);
            }
        }
        assert!(uses.is_empty(), "{module} has a circle among {uses:?}");
    }
}

#[test]
fn a_table_is_written_by_one_module_and_read_by_none_below_it() {
    let writers = writers();
    for (table, modules) in &writers {
        assert_eq!(modules.len(), 1, "{table} is written by {modules:?}");
    }
    for (module, sql) in feature_statements() {
        // A view counts as the table that it shows.
        let sql = sql.replace("_with_names", "").replace(" scores ", " totals ");
        for table in captures(r"(?:FROM|JOIN) ([a-z_]+)", &sql) {
            for owner in writers.get(&table).into_iter().flatten() {
                assert!(may_use(&module, owner), "{module} reads {table}, which {owner} owns");
            }
        }
    }
}

#[test]
fn shared_code_names_no_game() {
    for name in ["matches", "people", "push"] {
        let names = captures(r"(?-u:\b)(DUEL|BLUFF|duel::|bluff::)", &modules()[name]);
        assert!(names.is_empty(), "{name} has {names:?}");
    }
}

#[test]
fn only_people_reads_blocks() {
    let readers = feature_statements().into_iter().filter(|(_, sql)| sql.contains(" blocks "));
    let readers: BTreeSet<_> = readers.map(|(module, _)| module).collect();
    assert_eq!(readers, ["people"].map(String::from).into());
}

#[tokio::test]
async fn every_table_belongs_to_a_feature_that_the_lifecycle_asks() {
    let site = Site::on(None, &[]);
    site.manage(&["migrate"]);
    let sql = "SELECT name FROM sqlite_schema WHERE type = 'table'
               AND name NOT IN ('sqlite_sequence', '_sqlx_migrations', 'site_time', 'write_probes')";
    let writers = writers();
    assert_eq!(BTreeSet::from_iter(site.db.texts(sql).await), writers.keys().cloned().collect());
    // The settings hold nothing about a player.
    let owners: BTreeSet<_> =
        writers.into_values().flatten().filter(|name| name != "site_settings").collect();
    let modules = modules();
    let mut asked = captures(r"&([a-z_]+)::[A-Z]", &modules["lifecycle"]);
    asked.extend(captures(r"[^\]]\n {4}([a-z_]+)::KIND", &modules["games"]));
    assert_eq!(owners, asked);
}

#[tokio::test]
async fn a_trigger_stays_within_the_tables_of_one_owner() {
    let site = Site::prepare(&[]).await;
    site.manage(&["migrate"]);
    let triggers = site.db.texts(match site.db.is_postgres() {
        true => "SELECT pg_get_triggerdef(oid) || ' ' || pg_get_functiondef(tgfoid) FROM pg_trigger WHERE NOT tgisinternal",
        false => "SELECT sql FROM sqlite_schema WHERE type = 'trigger'",
    });
    let (triggers, writers) = (triggers.await, writers());
    assert!(!triggers.is_empty());
    for trigger in triggers {
        let tables = captures(r"(?:ON|INTO|UPDATE|FROM|JOIN) (?:public\.)?([a-z_]+)", &trigger);
        let owners: BTreeSet<_> = tables.iter().filter_map(|table| writers.get(table)).collect();
        assert_eq!(owners.len(), 1, "the tables of {owners:?} are in {trigger}");
    }
}

#[tokio::test]
async fn every_statement_is_whole_and_the_database_accepts_it() {
    for (module, source) in modules().into_iter().filter(|(name, _)| name != "db") {
        for builder in ["concat!", "AssertSqlSafe", "QueryBuilder"] {
            assert!(!source.contains(builder), "{module} puts SQL together with {builder}");
        }
    }
    let site = Site::prepare_migrated(&[]).await;
    site.manage(&["migrate"]);
    let statements: Vec<_> = feature_statements().into_iter().map(|(_, sql)| sql).collect();
    assert!(statements.len() > 100, "{}", statements.len());
    let complaints = site.db.complaints(&statements).await;
    assert!(complaints.is_empty(), "{}", complaints.join("\n\n"));
    assert_eq!(site.db.complaints(&["SELECT lost FROM players".into()]).await.len(), 1);
}
