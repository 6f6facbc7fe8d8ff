# frozen_string_literal: true

require "test_helper"
require_relative "../support/mock_server"

module Railgauge
  # Makes calls as the server of answers would hand them over, and has a recorder send them to a MockServer.
  module OutsideCase
    JSON_TYPE = {"Content-Type" => "application/json"}.freeze

    def after_teardown
      @service&.stop
      System::Masking::Known.forget
      super
    end

    # `line` is a method and a URL, or a path on the mock service. A Hash is sent as JSON.
    def call(line, body = "", headers: {})
      verb, place = line.split(" ", 2)
      origin = place[%r{\Ahttps?://[^/]+}] || "http://127.0.0.1:#{@service.port}"
      body = JSON.generate(body) unless body.is_a?(String)
      Outside::Call.of(verb, origin, place.delete_prefix(origin), headers:, body:)
    end

    def serve(&answer) = @service = MockServer.new(&answer || ->(request) { MockServer.reply(request.target) })

    def sent = @service.received.map { |request| "#{request.verb} #{request.target}" }

    def recorder = @recorder ||= Outside::Recording::Recorder.new { nil }

    # Each play is a list of calls, all made by the same lines of the app.
    def record(*plays, site: "app.rb:1", scene: "home")
      caller = Outside::Wire::Caller.new(host: "127.0.0.1", port: @service.port, site:)
      plays.each_with_index.flat_map do |calls, play|
        recorder.expect(scene, play:)
        calls.map { |one| recorder.reply_to(one.is_a?(String) ? call(one) : one, caller) }
      end
    end

    def file = Outside::RecordingFile.new("#{scratch}/outside.json")

    # Writes the recording, and gives its text.
    def save(known: [])
      masker = Outside::Recording::Masker.new(recorder.sent, known:)
      file.write(recorder.answers.map { |answer| masker.answer(answer) })
      File.read("#{scratch}/outside.json", encoding: "UTF-8")
    end

    def replayed(*call_parts, **options)
      save unless File.exist?("#{scratch}/outside.json")
      Outside::Answers.new(recorded: file.read).find(call(*call_parts, **options))&.reply
    end
  end
end
