# frozen_string_literal: true

module Railgauge
  module Measuring
    module App
      module ShortTurns
        # Plays one unbroken load to a server, a few requests at a time. Between turns its users wait where they are,
        # and their clock stands still.
        class Player
          # Nil until all steps are played.
          attr_reader :slice #: Traffic::Slice?
          # What the server's other threads used between its turns. They would have taken it from the requests, so the
          # clock is charged for it.
          attr_reader :resting_cpu_seconds #: Float
          # What it took the server to wake for its turns, which the clock leaves out.
          attr_reader :waking_seconds #: Float

          # @rbs @tree: System::ProcessTree
          # @rbs @turnstile: ProbeClient::Turnstile
          # @rbs @fiber: Fiber
          # @rbs @seconds: Float
          # @rbs @requests: Integer -- of the present turn
          # @rbs @admitted_at: Float?
          # @rbs @child_ended_at_rest: bool

          #: (Server, Array[Traffic::Step]) -> void
          def initialize(server, steps)
            @tree = server.process_tree
            @turnstile = server.probe.close_turnstile
            @fiber = Fiber.new do
              @slice = server.play_together(steps, rate: nil, pauses: self)
              server.probe.open_turnstile
            end
            @seconds = @resting_cpu_seconds = @waking_seconds = 0.0
            @requests = 0
            @child_ended_at_rest = false
          end

          # Every user sends a first request, and none is served yet.
          #: () -> void
          def line_up = @fiber.resume

          #: (Integer) -> void
          def take_turn(requests)
            @requests = requests
            @fiber.resume unless slice
          end

          #: () -> bool
          def child_ended_at_rest? = @child_ended_at_rest

          #: () -> void
          def disconnect = @turnstile.disconnect

          # This and the next two are for the client's event loop.
          #: () -> IO
          def to_io = @turnstile.to_io

          # The server times its own turns, since word of their start and end may be slow on a busy machine.
          #: () -> Float
          def pause
            began_at, ended_at, cpu_seconds = @turnstile.read_stop
            @waking_seconds += began_at - (@admitted_at || began_at)
            @resting_cpu_seconds += cpu_seconds
            faults = @tree.reaped_faults
            Fiber.yield
            @child_ended_at_rest ||= @tree.reaped_faults > faults
            @seconds += ended_at - began_at + cpu_seconds
          end

          #: () -> void
          def resume
            @admitted_at = System::Clock.now
            @turnstile.admit(@requests)
          end
        end
      end
    end
  end
end
