//! Driving the machine as a stage would: stepping, rewinding, stopping, and looking at it.

mod support;

use glassmq_core::{AckMode, BrokerConfig, Destination, Engine, MessageId, Notice};
use glassmq_java::*;
use support::*;

fn text_at(program: &Program, span: Option<Span>) -> &str {
    let span = span.expect("a statement");
    &program.sources()[span.source as usize].text[span.start as usize..span.end as usize]
}

fn go_on(playlist: &mut Playlist) {
    playlist.run(playlist.engine.now() + 60_000, u64::MAX);
}

fn listener() -> Program {
    program(&format!(
        "{OPEN} session.createConsumer(queue).setMessageListener(it -> System.out.println(((TextMessage) it).getText()));"
    ))
}

fn sender(count: usize) -> Program {
    program(&format!(
        "{OPEN} MessageProducer producer = session.createProducer(queue);
        for (int i = 0; i < {count}; i++) producer.send(session.createTextMessage(\"m\" + i));
        connection.close();"
    ))
}

#[test]
fn listeners_outlive_main_and_each_run_has_its_own_statics() {
    let playlist = run(&[listener(), listener(), sender(4)]);
    assert_eq!(printed(&playlist), ["m0|m2", "m1|m3", ""]);
    let states: Vec<_> = playlist.machine.processes().iter().map(Process::state).collect();
    assert_eq!(states, [&State::Running, &State::Running, &State::Exited(0)]);

    let counter = program("class Counter { static int runs; } System.out.println(++Counter.runs);");
    assert_eq!(printed(&run(&[counter.clone(), counter])), ["1", "1"]);
}

#[test]
fn it_pauses_before_each_statement_that_is_asked_for() {
    let program = program(
        "int sum = 0;\nfor (int i = 0; i < 2; i++) { sum += i; }\nif (sum > 5) sum = 0; else System.out.println(sum);",
    );
    let (mut machine, mut engine, mut seen) = (Machine::default(), engine(), Vec::new());
    machine.start(&program, &[], START);
    while let Pause::Before(position) = machine.run(&mut engine, &mut 100_000, &|_| true) {
        assert_eq!(machine.processes()[0].threads().next().unwrap().statements.first().copied(), position.statement);
        seen.push(text_at(&program, position.statement));
    }
    let head = "for (int i = 0; i < 2; i++)";
    let expected = [
        "int sum = 0;",
        "int i = 0",
        head,
        "sum += i;",
        head,
        "sum += i;",
        head,
        "if (sum > 5)",
        "System.out.println(sum);",
    ];
    assert_eq!(seen, expected);

    let breakpoint = program.statements().iter().find(|it| it.1 == 4).map(|it| it.0);
    machine.start(&program, &[], START);
    let pause = machine.run(&mut engine, &mut 100_000, &|position| position.statement == breakpoint);
    assert!(matches!(pause, Pause::Before(position) if position.statement == breakpoint));
    assert_eq!(machine.processes()[1].console().lines().count(), 0);
}

#[test]
fn it_tells_which_statement_made_each_object_and_message() {
    let (listener, sender) = (listener(), sender(2));
    let playlist = run(&[listener.clone(), sender.clone()]);
    let [listening, sending] = playlist.machine.processes() else { panic!("two programs") };
    let [connection, session, consumer] = listening.resources().collect::<Vec<_>>()[..] else {
        panic!("three objects")
    };
    assert!(matches!(connection.kind, ResourceKind::Connection { fails_over: true, client_id: None, .. }));
    assert_eq!((&session.kind, session.parent), (&ResourceKind::Session(AckMode::Auto), Some(connection.id)));
    assert!(text_at(&listener, session.origin).starts_with("Session session ="));
    let ResourceKind::Consumer { destination, has_listener: true, .. } = &consumer.kind else { panic!("a listener") };
    assert_eq!(destination.to_string(), "queue://work");

    assert_eq!(sending.resources().count(), 0);
    assert!(text_at(&sender, sending.sender_of(MessageId(2))).starts_with("producer.send("));
    assert_eq!((sending.sender_of(MessageId(3)), listening.sender_of(MessageId(1))), (None, None));
}

#[test]
fn a_clone_goes_its_own_way() {
    let echo = program(
        "var seen = new ArrayList<String>(); var in = new Scanner(System.in); while (seen.add(in.nextLine())) System.out.println(seen);",
    );
    let type_line = |playlist: &mut Playlist, line| {
        playlist.machine.type_input(ProcessId(0), Some(line), START);
        go_on(playlist);
    };
    let mut first = run(&[echo]);
    assert_eq!(first.machine.processes()[0].threads().next().unwrap().activity, Activity::Reading);
    type_line(&mut first, "a\n");
    let mut second = first.clone();
    type_line(&mut first, "b\n");
    type_line(&mut second, "c\n");
    assert_eq!([printed(&first), printed(&second)], [["[a]|[a, b]"], ["[a]|[a, c]"]]);
}

#[test]
fn stop_is_a_crash_so_unacknowledged_messages_come_back() {
    let hoarder = program(&format!("{OPEN} connection.createSession(true, 0).createConsumer(queue).receive();"));
    let mut playlist = run(&[sender(1), hoarder, listener()]);
    assert_eq!(printed(&playlist)[2], "");
    playlist.machine.stop(ProcessId(1), &mut playlist.engine);
    go_on(&mut playlist);
    assert_eq!(printed(&playlist)[2], "m0");
    assert_eq!(playlist.machine.processes()[1].state(), &State::Stopped);
}

#[test]
fn a_notice_for_another_client_is_handed_back() {
    let mut playlist = run(&[listener()]);
    let other = playlist.engine.create_connection(Default::default()).unwrap();
    playlist.engine.cut_connection(other);
    let notice = playlist.engine.next_notice().unwrap();
    assert!(matches!(playlist.machine.accept(notice, START), Some(Notice::Exception(id, _)) if id == other));
}

#[test]
fn failover_urls_survive_the_master_and_others_do_not() {
    let plain = program(
        r#"Connection connection = new ActiveMQConnectionFactory("tcp://10.0.0.1:1").createConnection();
        connection.setExceptionListener(e -> System.out.println("lost"));
        connection.start();"#,
    );
    let engine = Engine::in_memory(BrokerConfig { brokers: 2, ..BrokerConfig::default() }, START);
    let mut playlist = Playlist::new(engine, &[plain, listener()]);
    go_on(&mut playlist);
    playlist.engine.kill_broker(0);
    go_on(&mut playlist);
    playlist.machine.start(&sender(1), &[], playlist.engine.now());
    go_on(&mut playlist);
    assert_eq!(printed(&playlist), ["lost", "m0", ""]);
    assert_eq!(playlist.machine.processes()[0].state(), &State::Exited(0));
}

#[test]
fn time_passes_beside_a_busy_loop() {
    let sleeper = program("Thread.sleep(500); System.out.println(\"awake\");");
    let mut playlist = Playlist::new(engine(), &[sleeper, program("while (true) {}")]);
    assert_eq!(playlist.run(START + 600, 1000), None);
    assert_eq!(playlist.run(START + 600, u64::MAX), Some(Ending::TimeIsUp));
    assert_eq!(playlist.machine.processes()[0].console().lines().next().unwrap().time, START + 500);
    assert!(playlist.machine.processes()[1].is_busy());
}

#[test]
fn daemons_die_with_the_program_and_hooks_run() {
    let playlist = run(&[
        program(
            r#"Thread daemon = new Thread(() -> { Thread.sleep(10); System.out.println("never"); });
        daemon.setDaemon(true);
        daemon.start();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));"#,
        ),
        program("try { System.exit(3); } finally { System.out.println(\"never\"); }"),
    ]);
    assert_eq!(printed(&playlist), ["hook", ""]);
    assert_eq!(playlist.machine.processes()[1].state(), &State::Exited(3));
}

#[test]
fn a_program_is_stopped_at_a_limit_or_at_what_cannot_be_done() {
    let option = "new ActiveMQConnectionFactory(\"tcp://h:1?jms.optimizeAcknowledge=true\");";
    for (body, fault) in [
        ("long[] all = new long[Integer.MAX_VALUE];", Fault::Heap),
        ("int[][] all = new int[100000][100000];", Fault::Heap),
        ("var all = new ArrayList<int[]>(); while (true) all.add(new int[1000000]);", Fault::Heap),
        ("while (true) new Thread(() -> Thread.sleep(1000000)).start();", Fault::Threads),
        (option, Fault::Unsupported("optimizeAcknowledge".into())),
    ] {
        let playlist = run(&[program(body)]);
        let state = playlist.machine.processes()[0].state();
        assert!(matches!(state, State::Failed(actual, Some(_)) if *actual == fault), "{body}: {state:?}");
    }
}

#[test]
fn a_console_keeps_its_latest_lines() {
    let playlist = run(&[program("for (int i = 0; i < 10500; i++) System.out.println(i);")]);
    let console = playlist.machine.processes()[0].console();
    assert_eq!((console.dropped() + console.lines().count(), console.dropped()), (10_500, 400));
    assert_eq!(console.lines().next().unwrap().text, "400");
}

#[test]
fn an_object_reaches_a_program_that_never_makes_one() {
    let playlist = run_text(&format!(
        r#"record Order(int id, String[] items) implements Serializable {{}}
        Sends: class Sender {{ public static void main(String[] args) {{ {OPEN}
            session.createProducer(queue).send(session.createObjectMessage(new Order(7, new String[] {{"tea"}})));
        }} }}
        Receives: class Receiver {{ public static void main(String[] args) {{ {OPEN}
            ((ActiveMQConnection) connection).setTrustAllPackages(true);
            Order order = session.createConsumer(queue).receive().getBody(Order.class);
            System.out.println(order.id() + order.items()[0]);
        }} }}"#
    ));
    assert_eq!(printed(&playlist), ["", "7tea"]);
}

/// Debian's ActiveMQ has none of these, so they are not in the recorded corpus.
#[test]
fn jms_2_jakarta_lombok_junit_and_the_jndi_stand_in_work() {
    let playlist = run_text(
        r#"import jakarta.jms.*;
        import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
        import org.example.NeverUsed;
        @Slf4j @Data @Builder class Modern {
            String name;
            public static void main(String[] args) throws Exception {
                Queue queue = (Queue) new InitialContext().lookup("queue/orders");
                Topic news = (Topic) new InitialContext().lookup("news");
                try (var factory = new ActiveMQConnectionFactory("tcp://h:1"); JMSContext context = factory.createContext()) {
                    context.createProducer().setPriority(9).setProperty("n", 1).send(queue, "a").send(queue, "b");
                    JMSConsumer consumer = context.createConsumer(queue, "n = 1");
                    System.out.println(builder().name(consumer.receiveBody(String.class)).build() + " " + queue + " " + news);
                    log.info("priority {}", consumer.receive(10).getJMSPriority());
                    context.commit();
                } catch (JMSRuntimeException e) { System.out.println(e.getCause().getClass().getName()); }
            }
        }
        import org.junit.Test;
        class Tests {
            String word;
            @Before public void prepare() { word = "ready"; }
            @Test public void first() { System.out.println(word); }
        }"#,
    );
    assert_eq!(
        printed(&playlist),
        ["Modern(name=a) queue://orders topic://news|javax.jms.IllegalStateException", "ready"]
    );
    assert!(playlist.machine.processes()[0].console().lines().any(|line| line.text == "INFO | priority 9"));
    assert_eq!(playlist.machine.processes()[1].program().name(), "Tests.first");
    assert_eq!(playlist.engine.stats(&Destination::queue("orders").unwrap()).unwrap().dequeued, 2);
}
