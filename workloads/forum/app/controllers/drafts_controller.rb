# Saves a reply while it is being typed, and answers with its preview.
class DraftsController < ApplicationController
  def update
    draft = Draft.find_or_initialize_by(user: current_user, topic: Topic.find(params[:topic_id]))
    if draft.update(params.require(:draft).permit(:markdown))
      render json: draft.as_json(only: %i[topic_id revision updated_at], methods: :preview)
    else
      render_errors(draft)
    end
  rescue ActiveRecord::RecordNotUnique
    # Another request by the same user made the draft first; the next attempt finds it.
    retry
  end
end
