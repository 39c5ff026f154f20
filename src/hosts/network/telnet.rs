//! The server's side of telnet (RFC 854): taking commands out of a caller's bytes, and settling the options.
//!
//! Each option is asked for once, and an answer is never answered, so no client can keep a negotiation going.

use crate::devices::tty::Baud;

const IAC: u8 = 255;
const DONT: u8 = 254;
const DO: u8 = 253;
const WONT: u8 = 252;
const WILL: u8 = 251;
const SB: u8 = 250;
const ERASE_LINE: u8 = 248;
const ERASE_CHARACTER: u8 = 247;
const ARE_YOU_THERE: u8 = 246;
const ABORT_OUTPUT: u8 = 245;
const INTERRUPT: u8 = 244;
const BREAK: u8 = 243;
const SE: u8 = 240;

const BINARY: u8 = 0;
const ECHO: u8 = 1;
const SUPPRESS_GO_AHEAD: u8 = 3;
const TERMINAL_TYPE: u8 = 24;
const WINDOW_SIZE: u8 = 31;
const TERMINAL_SPEED: u8 = 32;
const IS: u8 = 0;
const SEND: u8 = 1;

const OURS: [u8; 3] = [BINARY, ECHO, SUPPRESS_GO_AHEAD];
const THEIRS: [u8; 5] = [BINARY, SUPPRESS_GO_AHEAD, TERMINAL_TYPE, WINDOW_SIZE, TERMINAL_SPEED];
/// The rest of a longer subnegotiation is dropped.
const LONGEST_SUBNEGOTIATION: usize = 64;
/// What a pty reports when it has no real speed.
const NO_REAL_SPEED: u32 = 38_400;

/// What a client has said of its terminal. A bridge rarely knows, so none of it can be trusted.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reported {
    /// In lower case, and only if it is a plain name.
    pub terminal: Option<String>,
    /// Rows and columns.
    pub size: Option<(usize, usize)>,
    pub baud: Option<Baud>,
}

#[derive(Clone, Copy, PartialEq)]
enum Agreement {
    /// We do not want the option, and have not yet said so.
    Unwanted,
    Refused,
    Asked,
    On,
    Off,
}

#[derive(Clone, Copy)]
enum State {
    Data,
    Command,
    /// After WILL, WONT, DO or DONT.
    Option(u8),
    Subnegotiation,
    CommandInSubnegotiation,
}

/// One call's protocol.
pub struct Telnet {
    state: State,
    ours: [Agreement; 256],
    theirs: [Agreement; 256],
    subnegotiation: Vec<u8>,
    /// The options whose value has been neither given nor refused.
    awaited: Vec<u8>,
    sent_return: bool,
    pub reported: Reported,
    /// Whether the client has asked "are you there" since this was last cleared.
    pub is_asked_if_there: bool,
}

impl Telnet {
    /// Also returns the opening offers. They must go in one write, before any text.
    pub fn new() -> (Self, Vec<u8>) {
        let asked = |options: &[u8]| {
            std::array::from_fn(
                |option| if options.contains(&(option as u8)) { Agreement::Asked } else { Agreement::Unwanted },
            )
        };
        let telnet = Self {
            state: State::Data,
            ours: asked(&OURS),
            theirs: asked(&THEIRS),
            subnegotiation: Vec::new(),
            awaited: vec![TERMINAL_TYPE, TERMINAL_SPEED],
            sent_return: false,
            reported: Reported::default(),
            is_asked_if_there: false,
        };
        let offers = OURS.map(|option| [IAC, WILL, option]).into_iter().chain(THEIRS.map(|option| [IAC, DO, option]));
        (telnet, offers.flatten().collect())
    }

    /// Whether the client has said all that it will of its terminal's type and speed.
    pub fn is_settled(&self) -> bool {
        self.awaited.is_empty()
    }

    /// Returns the keys among these bytes, and adds any replies to `output`.
    pub fn decode(&mut self, bytes: &[u8], output: &mut Vec<u8>) -> Vec<u8> {
        let mut keys = Vec::new();
        for &byte in bytes {
            self.state = match (self.state, byte) {
                (State::Data, IAC) => State::Command,
                (State::Data, _) => {
                    keys.push(byte);
                    State::Data
                }
                (State::Option(verb), _) => {
                    self.negotiate(verb, byte, output);
                    State::Data
                }
                (State::Subnegotiation, IAC) => State::CommandInSubnegotiation,
                (State::Subnegotiation, _) | (State::CommandInSubnegotiation, IAC) => {
                    self.subnegotiation.extend((self.subnegotiation.len() < LONGEST_SUBNEGOTIATION).then_some(byte));
                    State::Subnegotiation
                }
                (State::CommandInSubnegotiation, SE) => {
                    self.take_report();
                    State::Data
                }
                // Any other command ends a subnegotiation that was never closed.
                (State::Command | State::CommandInSubnegotiation, _) => self.command(byte, &mut keys),
            };
        }
        keys
    }

    /// Adds bytes for the terminal to `output`, as telnet must carry them.
    pub fn encode(&mut self, bytes: &[u8], output: &mut Vec<u8>) {
        for &byte in bytes {
            if self.sent_return && byte != b'\n' && self.ours[usize::from(BINARY)] != Agreement::On {
                output.push(0);
            }
            self.sent_return = byte == b'\r';
            output.extend(if byte == IAC { &[IAC, IAC][..] } else { std::slice::from_ref(&byte) });
        }
    }

    fn command(&mut self, command: u8, keys: &mut Vec<u8>) -> State {
        match command {
            WILL | WONT | DO | DONT => return State::Option(command),
            SB => {
                self.subnegotiation.clear();
                return State::Subnegotiation;
            }
            IAC => keys.push(IAC),
            INTERRUPT | BREAK => keys.push(0x03),
            ABORT_OUTPUT => keys.push(0x0f),
            ERASE_CHARACTER => keys.push(0x7f),
            ERASE_LINE => keys.push(0x15),
            ARE_YOU_THERE => self.is_asked_if_there = true,
            _ => {}
        }
        State::Data
    }

    fn negotiate(&mut self, verb: u8, option: u8, output: &mut Vec<u8>) {
        let is_theirs = matches!(verb, WILL | WONT);
        let (side, yes, no) = if is_theirs { (&mut self.theirs, DO, DONT) } else { (&mut self.ours, WILL, WONT) };
        let before = side[usize::from(option)];
        let (after, reply) = match (before, matches!(verb, WILL | DO)) {
            (Agreement::Unwanted, true) => (Agreement::Refused, Some(no)),
            (Agreement::Asked, true) => (Agreement::On, None),
            (Agreement::Asked, false) => (Agreement::Off, None),
            (Agreement::Off, true) => (Agreement::On, Some(yes)),
            (Agreement::On, false) => (Agreement::Refused, Some(no)),
            _ => return,
        };
        side[usize::from(option)] = after;
        output.extend(reply.into_iter().flat_map(|reply| [IAC, reply, option]));
        if is_theirs && after == Agreement::On && [TERMINAL_TYPE, TERMINAL_SPEED].contains(&option) {
            output.extend([IAC, SB, option, SEND, IAC, SE]);
        } else if is_theirs {
            self.awaited.retain(|&awaited| awaited != option);
        }
    }

    fn take_report(&mut self) {
        let Some((&option, value)) = self.subnegotiation.split_first() else { return };
        match (option, value) {
            (TERMINAL_TYPE, [IS, name @ ..]) => {
                let is_plain = |name: &&str| {
                    !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || "-+._".contains(c))
                };
                self.reported.terminal = str::from_utf8(name).ok().filter(is_plain).map(str::to_ascii_lowercase);
            }
            (TERMINAL_SPEED, [IS, speeds @ ..]) => {
                let baud =
                    str::from_utf8(speeds).ok().and_then(|speeds| speeds.split(',').next()?.parse::<Baud>().ok());
                self.reported.baud = baud.filter(|baud| baud.bits_per_second() != NO_REAL_SPEED);
            }
            (WINDOW_SIZE, &[width_high, width_low, height_high, height_low]) => {
                let size = [[height_high, height_low], [width_high, width_low]]
                    .map(|bytes| usize::from(u16::from_be_bytes(bytes)));
                self.reported.size = (!size.contains(&0)).then_some(size.into());
            }
            _ => {}
        }
        self.awaited.retain(|&awaited| awaited != option);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// The keys, the replies and the report that come of these reads.
    fn decoded(reads: &[&[u8]]) -> (Vec<u8>, Vec<u8>, Reported) {
        let (mut telnet, _) = Telnet::new();
        let mut replies = Vec::new();
        let keys = reads.iter().flat_map(|read| telnet.decode(read, &mut replies)).collect();
        (keys, replies, telnet.reported)
    }

    #[test]
    fn a_call_means_the_same_wherever_it_is_split() {
        let call = b"\xff\xfd\x01\xff\xfb\x18\xff\xfb\x01a\xff\xfa\x18\0ADM3A\xff\xf0\xff\xff\xff\xf3b\xff\xf1\
                     \xff\xfa\x1f\0\xff\xff\0\x18\xff\xf0\xff\xfa\x20\x001200,1200\xff\xf0\xff\xfa\x27junk\xff\xf0\xff\xf7\r\0";
        let reported = Reported { terminal: Some("adm3a".into()), size: Some((24, 255)), baud: "1200".parse().ok() };
        let meant = (b"a\xff\x03b\x7f\r\0".to_vec(), b"\xff\xfa\x18\x01\xff\xf0\xff\xfe\x01".to_vec(), reported);
        for at in 0..=call.len() {
            assert_eq!(decoded(&[&call[..at], &call[at..]]), meant, "split at {at}");
        }
        assert_eq!(decoded(&call.chunks(1).collect::<Vec<_>>()), meant);
    }

    #[test]
    fn a_client_that_contradicts_every_reply_is_soon_left_unanswered() {
        let (mut telnet, mut said) = Telnet::new();
        said.extend([IAC, DONT, 99]);
        for round in 0..5 {
            let contrary =
                |verb| [DO, DONT, WILL, WONT][[WONT, WILL, DONT, DO].iter().position(|&own| own == verb).unwrap()];
            let commands = said.windows(3).filter(|command| command[0] == IAC && (WILL..=DONT).contains(&command[1]));
            let mut answer: Vec<u8> = commands.flat_map(|command| [IAC, contrary(command[1]), command[2]]).collect();
            answer.extend(if round == 0 { &[IAC, DO, ECHO][..] } else { &[] });
            said.clear();
            telnet.decode(&answer, &mut said);
        }
        assert_eq!(said, [0; 0]);
    }

    #[test]
    fn a_reported_type_is_never_a_path_and_a_ptys_speed_is_unknown() {
        let (.., reported) =
            decoded(&[b"\xff\xfa\x18\0../x\xff\xf0\xff\xfa\x20\x0038400,38400\xff\xf0\xff\xfa\x1f\0\0\0\0\xff\xf0"]);
        assert_eq!(reported, Reported::default());
    }

    #[test]
    fn a_pad_of_255_is_doubled_and_a_bare_return_gets_its_nul_until_binary_is_agreed() {
        let (mut telnet, _) = Telnet::new();
        let mut sent = Vec::new();
        for bytes in [&b"\xff\r"[..], b"\n\r", b"a"] {
            telnet.encode(bytes, &mut sent);
        }
        telnet.decode(&[IAC, DO, BINARY], &mut sent);
        telnet.encode(b"\rb", &mut sent);
        assert_eq!(sent, b"\xff\xff\r\n\r\0a\rb");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]
        #[test]
        fn random_bytes_mean_the_same_in_any_pieces(bytes in prop::collection::vec(prop_oneof![Just(IAC), 240..=255_u8, 0..34_u8, any::<u8>()], 0..600), size in 1..9_usize) {
            let whole = decoded(&[&bytes]);
            prop_assert!(whole.0.len() <= bytes.len() && whole.1.len() <= 3 * bytes.len());
            prop_assert_eq!(decoded(&bytes.chunks(size).collect::<Vec<_>>()), whole);
        }
    }
}
