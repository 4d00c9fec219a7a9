//! A player's device with no browser: a real `Store` and `Client`, on a network that the test controls.

use crate::site::{NOON, Site};
use axum::body::Body;
use chefdash_app::online::{Client, SyncReport, Transport};
use chefdash_app::request::{HttpRequest, HttpResponse};
use chefdash_app::store::{
    Answer, Change, ChefId, ChefStorage, Command, MemoryDatabase, MemoryStorage, Moment, Save,
    Store,
};
use chefdash_formats::PackFile;
use chefdash_formats::export;
use chefdash_formats::save::Claim;
use chefdash_formats::save::{Bundle, Online};
use chefdash_formats::wire::endpoints::CreatePairingCode;
use chefdash_rules::chance::Chance;
use chefdash_rules::content::level::Pack;
use chefdash_rules::modes::daily::Day;
use chefdash_rules::modes::truck::Setup;
use chefdash_rules::modes::{Stage, campaign};
use chefdash_rules::round::{Input, Options, Round};
use chefdash_rules::units::Ms;
use futures_util::FutureExt;
use serde_json::json;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

/// The Daily of [`NOON`].
const TODAY: Day = Day(370);

/// What lies between a device and the server.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Network {
    #[default]
    Working,
    Offline,
    /// The server carries out the request with this number, counting from 0, and its answer is
    /// lost. The device is offline from then on.
    LosesAnswer(u32),
}

/// One request and its answer.
#[derive(Clone, Debug)]
pub struct Exchange {
    pub method: String,
    pub token: Option<String>,
    pub bytes_sent: usize,
    pub bytes_received: usize,
}

/// A device's way to its save and to one server.
pub struct TestTransport {
    pub site: Site,
    address: String,
    store: Rc<RefCell<Store<MemoryDatabase>>>,
    /// A count of the commands of every device in a test, which is used as both the time and the
    /// random seed.
    clock: Rc<Cell<u64>>,
    pub network: Cell<Network>,
    /// A proxy answers 413 to any body that is longer than this.
    pub proxy_limit: Cell<usize>,
    pub exchanges: RefCell<Vec<Exchange>>,
}

impl TestTransport {
    fn moment(&self) -> Moment {
        self.clock.update(|count| count + 1);
        Moment {
            today: TODAY,
            unix_ms: NOON as u64 + 1000 * self.clock.get(),
            random: Chance::from_state(self.clock.get()).draw(),
        }
    }

    fn run(&self, command: Command) -> Answer {
        let mut store = self.store.borrow_mut();
        let reply = store.run(command, self.moment()).now_or_never();
        reply.expect("a database in memory never waits").answer
    }

    async fn reach_server(&self, request: &HttpRequest) -> HttpResponse {
        if request.body.as_ref().map_or(0, String::len) > self.proxy_limit.get() {
            let body = "<h1>413 Request Entity Too Large</h1>".into();
            return HttpResponse { status: 413, body };
        }
        send_to_router(&self.site, &self.address, request).await
    }
}

/// Hands a request for the server at `address` to the real router.
pub async fn send_to_router(site: &Site, address: &str, request: &HttpRequest) -> HttpResponse {
    let path = request.url.strip_prefix(address).unwrap();
    let mut head = axum::http::Request::builder()
        .method(request.method.name())
        .uri(format!("/{path}"));
    if let Some(token) = &request.token {
        head = head.header("authorization", format!("Bearer {token}"));
    }
    let body = Body::from(request.body.clone().unwrap_or_default());
    let answer = site.send(head.body(body).unwrap()).await;
    HttpResponse {
        status: answer.status,
        body: answer.text,
    }
}

impl Transport for TestTransport {
    fn server(&self) -> String {
        self.address.clone()
    }

    fn origin(&self) -> String {
        "https://chefdash.example".into()
    }

    fn is_playing(&self) -> bool {
        false
    }

    async fn send(&self, request: HttpRequest) -> Option<HttpResponse> {
        match self.network.get() {
            Network::Working => {}
            Network::Offline => return None,
            Network::LosesAnswer(0) => self.network.set(Network::Offline),
            Network::LosesAnswer(left) => self.network.set(Network::LosesAnswer(left - 1)),
        }
        let answer = self.reach_server(&request).await;
        self.exchanges.borrow_mut().push(Exchange {
            method: request.method.name().into(),
            token: request.token,
            bytes_sent: request.body.map_or(0, |body| body.len()),
            bytes_received: answer.body.len(),
        });
        Some(answer).filter(|_| self.network.get() != Network::Offline)
    }

    async fn change(&self, change: Change) {
        self.run(Command::Change(change));
    }

    fn online(&self) -> Rc<Online> {
        Rc::new(self.store.borrow().save().online())
    }
}

pub struct Device {
    pub client: Client<TestTransport>,
    pub database: MemoryDatabase,
    storage: ChefStorage<MemoryStorage>,
}

impl Device {
    /// Devices that have not joined yet, each with storage of its own.
    pub fn several<const N: usize>(site: &Site) -> [Self; N] {
        let clock = Rc::new(Cell::new(0));
        [(); N].map(|()| {
            let database = MemoryDatabase::default();
            Self::open(
                site,
                "https://chefdash.example/",
                database,
                ChefStorage::default(),
                clock.clone(),
            )
        })
    }

    /// One more device that has not joined, on the same clock as this one.
    pub fn stranger(&self) -> Self {
        let TestTransport {
            site,
            address,
            clock,
            ..
        } = self.transport();
        Self::open(
            site,
            address,
            MemoryDatabase::default(),
            ChefStorage::default(),
            clock.clone(),
        )
    }

    /// The same browsers, as another of their chefs has them. Chefs share `localStorage`, and each has
    /// a database of their own.
    pub fn for_chef<const N: usize>(devices: &[Self; N], chef: ChefId) -> [Self; N] {
        let clock = Rc::new(Cell::new(0));
        devices.each_ref().map(|device| {
            let TestTransport { site, address, .. } = device.transport();
            let storage = ChefStorage {
                chef,
                ..device.storage.clone()
            };
            Self::open(
                site,
                address,
                MemoryDatabase::default(),
                storage,
                clock.clone(),
            )
        })
    }

    /// Devices of one player, which have synced.
    pub async fn paired<const N: usize>(site: &Site) -> [Self; N] {
        let devices = Self::several(site);
        devices[0].client.join(None).await.unwrap();
        for device in &devices[1..] {
            device.pair_with(&devices[0]).await;
        }
        settle(&devices.each_ref()).await;
        devices
    }

    fn open(
        site: &Site,
        address: &str,
        database: MemoryDatabase,
        storage: ChefStorage<MemoryStorage>,
        clock: Rc<Cell<u64>>,
    ) -> Self {
        let store = Store::new(database.clone(), storage.clone());
        let transport = TestTransport {
            site: site.clone(),
            address: address.into(),
            store: Rc::new(RefCell::new(store)),
            clock,
            network: Cell::default(),
            proxy_limit: Cell::new(usize::MAX),
            exchanges: RefCell::default(),
        };
        transport.run(Command::Load);
        Self {
            client: Client::new(transport),
            database,
            storage,
        }
    }

    /// The same browser storage, in a copy of the game whose server is at `address`.
    pub fn visit(&self, site: &Site, address: &str) -> Self {
        let clock = self.transport().clock.clone();
        Self::open(
            site,
            address,
            self.database.clone(),
            self.storage.clone(),
            clock,
        )
    }

    /// Another tab of the same browser, whose connection to the database can fail by itself.
    pub fn other_tab(&self) -> Self {
        let TestTransport {
            site,
            address,
            clock,
            ..
        } = self.transport();
        let database = MemoryDatabase {
            rows: self.database.rows.clone(),
            ..MemoryDatabase::default()
        };
        Self::open(site, address, database, self.storage.clone(), clock.clone())
    }

    pub fn reload(&mut self) {
        let transport = self.transport();
        let reloaded = self.visit(&transport.site, &transport.address);
        reloaded.transport().network.set(transport.network.get());
        *self = reloaded;
    }

    pub fn transport(&self) -> &TestTransport {
        &self.client.transport
    }

    pub fn run(&self, command: Command) -> Answer {
        self.transport().run(command)
    }

    pub fn save(&self) -> Save {
        self.transport().store.borrow().save().clone()
    }

    pub fn moment(&self) -> Moment {
        self.transport().moment()
    }

    /// The save, after a trip through an export's text.
    pub fn export(&self) -> Rc<Bundle> {
        let Answer::Saves(bundle, _) = self.run(Command::ReadAllSaves) else {
            panic!("the save was not gathered");
        };
        Rc::new(export::read(export::write(&bundle).as_bytes()).unwrap())
    }

    /// Restores the latest earlier save.
    pub fn undo(&self) {
        let earlier = self.save().earlier().remove(0);
        self.run(Command::Replace(earlier.into()));
    }

    pub async fn pairing_code(&self) -> String {
        self.client
            .call(&CreatePairingCode, &())
            .await
            .unwrap()
            .code
    }

    pub async fn pair_with(&self, other: &Self) {
        let code = other.pairing_code().await;
        self.client.sign_in(code).await.unwrap();
    }

    /// Syncs as the page does in the background. Returns true if every part of the sync worked.
    pub async fn sync(&self) -> bool {
        self.report().await.failures().next().is_none()
    }

    pub async fn report(&self) -> SyncReport {
        self.client.sync(&|_, _| {}).await
    }

    /// Begins a round and serves this many orders. The round can be resumed.
    pub fn start(&self, stage: Stage, seed: u32, orders: u32) -> (Claim, Round) {
        let claim = Claim::first(self.moment().random as u32);
        let options = Options::seeded(seed);
        self.run(Command::Begin(claim, stage.clone(), options));
        let mut round = Round::new(stage, options);
        self.serve(claim, &mut round, orders);
        (claim, round)
    }

    pub fn serve(&self, claim: Claim, round: &mut Round, orders: u32) {
        let target = round.score().orders() + orders;
        // Give each round a different pace, or the server would take it for a copy of another's
        // taps.
        let pace = Ms(150 + (self.moment().random % 200) as u32);
        while round.score().orders() < target {
            match round.next_layer() {
                Some(layer) => round.input(round.now() + pace, Input::Tap(layer)),
                None => round.advance(round.next_event().unwrap()),
            };
        }
        self.run(Command::Keep {
            claim,
            round: round.clone().into(),
            bank: true,
        });
    }

    pub fn play(&self, stage: Stage, orders: u32) {
        self.play_seeded(stage, self.moment().random as u32, orders);
    }

    pub fn play_daily(&self, orders: u32) {
        self.play_seeded(TODAY.stage(), TODAY.seed(), orders);
    }

    fn play_seeded(&self, stage: Stage, seed: u32, orders: u32) {
        let (claim, mut round) = self.start(stage, seed, orders);
        round.leave(round.now());
        self.run(Command::Settle(claim, round.into()));
    }

    pub fn play_level_1(&self, orders: u32) {
        self.play(campaign::stage(1), orders);
    }

    /// Starts a Food Truck run, serves one order, and leaves it unfinished.
    pub fn start_run(&self, seed: u32) {
        self.start(Setup::FIRST.stage(), seed, 1);
    }

    /// Adds a pack of one level, and gives that level's stage.
    pub fn add_pack(&self, name: &str) -> Stage {
        let file = json!({"format": 1, "name": name, "levels": [{
            "id": 1, "name": "Lunch", "ingredients": ["bun", "patty", "cheese"],
            "recipes": [["bun", "patty"]], "target": 3, "time_s": 40,
        }]});
        let pack = Rc::new(Pack::read(file.to_string().as_bytes()).unwrap());
        self.run(Command::AddPack {
            pack: pack.clone(),
            in_place_of: None,
        });
        Stage::new(pack.id().as_str(), pack.levels[0].clone())
    }

    pub fn write_draft(&self, id: &str, text: &str) {
        self.run(Command::KeepDraft(id.into(), text.to_owned().into()));
    }
}

/// Puts every device on a working network, and syncs until each has heard what the others have to say.
pub async fn settle(devices: &[&Device]) {
    for device in devices {
        device.transport().network.set(Network::Working);
    }
    for _ in 0..3 {
        for device in devices {
            assert!(device.sync().await, "a sync on a working network failed");
        }
    }
}
