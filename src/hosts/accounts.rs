//! Users' accounts on the disk: `NAME.account` holds the hash of a password, beside the user's folder `NAME`.

use std::io::ErrorKind;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use serde::{Deserialize, Serialize};

use super::disk::{self, Disk};
use crate::machine::storage::{Folder, cause, parse_toml};
use crate::machine::timesharing::{Accounts, UserName};

const EXTENSION: &str = "account";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct AccountFile {
    version: u32,
    /// In the PHC string format, which holds the method and the salt too.
    password: String,
}

/// The folder of all accounts. Only its owner on the host can read it.
pub struct DiskAccounts {
    disk: Disk,
    most: usize,
    /// Held while hashing, since each hash takes 19 MB, and so that two cannot take the last place.
    turn: Mutex<()>,
}

fn file_name(name: &UserName) -> PathBuf {
    format!("{name}.{EXTENSION}").into()
}

impl DiskAccounts {
    pub fn new(disk: Disk, most: usize) -> Self {
        Self { disk, most, turn: Mutex::new(()) }
    }

    pub fn folder_of(&self, name: &UserName) -> Disk {
        self.disk.subfolder(name.as_str())
    }
}

impl Accounts for DiskAccounts {
    fn exists(&self, name: &UserName) -> Result<bool, String> {
        let mut accounts = (&self.disk as &dyn Folder).files()?;
        accounts.retain(|file| file.has_extension(EXTENSION));
        let exists = accounts.iter().any(|file| file_name(name) == *file.name);
        if !exists && accounts.len() >= self.most {
            return Err(format!(
                "There is no room for a new name: the limit is {}. You can play as a guest.",
                self.most
            ));
        }
        Ok(exists)
    }

    fn create(&self, name: &UserName, password: &str) -> Result<(), String> {
        let _turn = self.turn.lock().unwrap_or_else(PoisonError::into_inner);
        self.exists(name)?;
        let failure = |cause: String| format!("The account cannot be made: {cause}.");
        let hash = Argon2::default().hash_password(password.as_bytes()).map_err(|fault| failure(fault.to_string()))?;
        let text = toml::to_string(&AccountFile { version: VERSION, password: hash.to_string() })
            .map_err(|fault| failure(fault.to_string()))?;
        // The error would tell a caller the host's path.
        disk::make_private_folder(self.disk.path())
            .map_err(|_| failure("the host's folder cannot be written".to_owned()))?;
        self.disk.create(&file_name(name), text.as_bytes()).map_err(|fault| match fault.kind() {
            ErrorKind::AlreadyExists => format!("Someone has just taken the name {name}."),
            _ => failure(cause(&fault)),
        })
    }

    fn verify(&self, name: &UserName, password: &str) -> Result<bool, String> {
        let _turn = self.turn.lock().unwrap_or_else(PoisonError::into_inner);
        let damaged = || format!("The account of {name} is damaged, or from a later baudcade. Tell the host.");
        let text = (&self.disk as &dyn Folder).read_text(file_name(name))?.text;
        let file = parse_toml::<AccountFile>(&text).ok().filter(|file| file.version == VERSION).ok_or_else(damaged)?;
        let hash = PasswordHash::new(&file.password).map_err(|_| damaged())?;
        Ok(Argon2::default().verify_password(password.as_bytes(), &hash).is_ok())
    }
}
