//! Getters, setters, kinds of integer and cancelling.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Barrier};

use fastrand::Rng;
use queenflow::{ArcSpec, Assignment, Control, Error, Network, Options};

use crate::library::floats::network;

#[test]
fn setters_turn_one_network_into_another() {
    let mut rng = Rng::with_seed(0);
    let wanted = network(&mut rng, 6, 20);
    let mut changed = Network::new();
    for node in wanted.nodes() {
        changed.add_node(i64::MAX);
        changed
            .set_supply(node, wanted.supply_of(node).unwrap())
            .unwrap();
    }
    for arc in wanted.arcs() {
        let ((tail, head), spec) = (wanted.ends(arc).unwrap(), wanted.spec_of(arc).unwrap());
        changed
            .add_arc(tail, head, ArcSpec::new().capacity(9))
            .unwrap();
        changed
            .set_spec(arc, spec.unlimited().cost(i128::MIN))
            .unwrap();
        changed.set_cost(arc, spec.unit_cost()).unwrap();
        if let Some(capacity) = spec.upper_bound() {
            changed.set_capacity(arc, capacity).unwrap();
        }
    }
    assert_eq!(changed, wanted);
}

#[test]
fn a_refused_change_leaves_the_network_alone() {
    let mut rng = Rng::with_seed(0);
    let (mut small, large) = (network(&mut rng, 2, 1), network(&mut rng, 3, 2));
    let before = small.clone();
    let (node, arc) = (large.node(2).unwrap(), large.arc(1).unwrap());
    assert_eq!(
        (small.node(2), small.arc(1), small.node(usize::MAX)),
        (None, None, None)
    );
    assert_eq!((small.supply_of(node), small.spec_of(arc)), (None, None));
    assert_eq!(small.set_supply(node, 1), Err(Error::UnknownNode(node)));
    assert_eq!(small.set_cost(arc, 1), Err(Error::UnknownArc(arc)));
    let crossed = ArcSpec::new().lower(2).capacity(1).cost(77);
    assert!(small.set_spec(small.arc(0).unwrap(), crossed).is_err());
    assert_eq!(small, before);
}

#[test]
fn every_integer_that_fits_is_taken_whole() {
    fn generic<Number: queenflow::Amount>(number: Number) -> Option<i128> {
        let mut network = Network::new();
        let node = network.add_node(number);
        let spec = ArcSpec::new().lower(number).capacity(number).cost(number);
        network.add_arc(node, node, spec).unwrap();
        let _ = network.between(node, node).limit(number);
        Assignment::new(1, 1).unwrap().allow(0, 0, number).unwrap();
        network.supply_of(node)
    }
    assert_eq!(generic(u64::MAX), Some(u64::MAX.into()));
    let spec = ArcSpec::new().lower(isize::MIN).capacity(usize::MAX);
    assert_eq!(spec.lower_bound().to_string(), isize::MIN.to_string());
    assert_eq!(
        spec.upper_bound().unwrap().to_string(),
        usize::MAX.to_string()
    );
}

#[test]
fn another_thread_cancels_work_under_way() {
    let (stop, meeting) = (Arc::new(AtomicBool::new(false)), Arc::new(Barrier::new(2)));
    let (seen, guest, is_first) = (stop.clone(), meeting.clone(), AtomicBool::new(true));
    let control = Control::new()
        .cancel_when(move || seen.load(SeqCst))
        .on_progress(move |_| {
            if is_first.swap(false, SeqCst) {
                guest.wait();
                guest.wait();
            }
        });
    let network = network(&mut Rng::with_seed(0), 300, 3000);
    let worker = std::thread::spawn(move || network.solve_with(&Options::new().control(control)));
    meeting.wait();
    stop.store(true, SeqCst);
    meeting.wait();
    assert_eq!(worker.join().unwrap(), Err(Error::Cancelled));
}
